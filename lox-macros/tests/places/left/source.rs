impl Left {}
