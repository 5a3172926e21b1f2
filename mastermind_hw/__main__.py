from mastermind_hw.cli import main

main()
