"""The small language that formulas are lowered to. The evaluator and the prover see nothing else."""
