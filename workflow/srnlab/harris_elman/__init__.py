"""Harris & Elman (1989): how does a simple recurrent network carry a script's variables?"""
