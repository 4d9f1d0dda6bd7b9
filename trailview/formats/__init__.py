"""The only code that knows a producer's file and field names."""
