# The library that lab programs and examples link.
PRODUCTS += build/lib/libcommon.a

build/lib/libcommon.a: $(call objects,common)
	@mkdir -p $(@D); rm -f $@; $(AR) rcs $@ $^
