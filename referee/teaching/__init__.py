"""For a learner: why a card takes no more than it does, a lesson, and tables to practise on."""
