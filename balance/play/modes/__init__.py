"""The ways to play a batch beyond the plain one. `batches.MODES` names them all."""
