# Studying alone. The folder's code is part of the fenceline command (grader/commands/part.mk).
all: compile_commands.json
compile_commands.json: $(wildcard labs/*/lab.ini) | build/fenceline
	@build/fenceline init --editors .
