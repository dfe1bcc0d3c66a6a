"""Kirov & Frank (2012): do simple recurrent networks work as stacks and queues?"""
