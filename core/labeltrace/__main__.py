from labeltrace.cli.main import main

main()
