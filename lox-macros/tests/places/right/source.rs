impl Right {}
