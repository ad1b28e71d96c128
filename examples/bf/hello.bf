Set four cells to 70 and 100 and 30 and 10
++++++++++[>+++++++>++++++++++>+++>+<<<<-]

>++.            H
>+.             e
+++++++..       ll
+++.            o
>++.            space
<---.           l
+++.            o
+++++++++.      x
>+.             bang
>.              newline
