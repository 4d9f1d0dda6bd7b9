from trailview.cli.main import main

main()
