"""Each decision of a hand beside the best moves, judged from what its seat could see."""
