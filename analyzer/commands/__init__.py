"""The commands, each thin over the library. Data libraries are imported inside them, so that --help is quick."""
