# Just enough of the real Makefile for book/part.mk.
.DELETE_ON_ERROR:
.SECONDARY:
PRODUCTS := build/fenceline
include book/part.mk

build/fenceline: grader.sh
	install -D $< $@

.PHONY: skeletons

build/packages/%:
	mkdir -p $@
