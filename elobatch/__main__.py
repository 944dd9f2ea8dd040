from elobatch.cli import main

main()
