raise SystemExit("no model file")
