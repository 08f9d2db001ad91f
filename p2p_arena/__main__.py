from p2p_arena.cli.main import main

main()
