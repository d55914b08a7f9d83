// A program that foresees no finding.
