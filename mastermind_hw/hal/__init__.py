"""Between the hardware and the games: edges to presses, and pictures to pixels."""
