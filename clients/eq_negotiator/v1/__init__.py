"""Generated from protos/ by `make stubs`."""
