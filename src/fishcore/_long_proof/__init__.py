"""Long proofs: kept in a file, spread over workers, and checked."""
