# The fenceline command. GRADER is everything but its subcommands, for them and for unit tests.
# A new folder of the command adds itself to GRADER_FOLDERS, and its libraries to GRADER_LIBS.
GRADER_FOLDERS := core confine run labs grade render figures study course
GRADER_LIBS = -larchive -lcsv -linih -ldw -lxml2 -lpng -lseccomp $(BASE_LIBS)
GRADER := build/lib/libgrader.a $(BASE)
GRADER_OBJECTS := $(call objects,$(addprefix grader/,$(GRADER_FOLDERS)))
LOADER := build/lib/loader/libOpenCL.so.1

PRODUCTS += build/fenceline build/lib/fenceline-devices build/lib/libfenceline-probe.so $(LOADER)
UNIT_TESTS += $(patsubst %.c,build/test/%,$(wildcard $(GRADER_FOLDERS:%=grader/%/*_test.c)))

build/lib/libgrader.a: $(GRADER_OBJECTS)
	@mkdir -p $(@D); rm -f $@; $(AR) qcs $@ $^

# Judges call back into the command.
build/fenceline: $(call objects,grader/commands) $(GRADER)
	$(LINK) '-Wl,--export-dynamic-symbol=judge_*' $(GRADER_LIBS)

$(patsubst %.c,build/test/%,$(wildcard $(GRADER_FOLDERS:%=grader/%/*_test.c))): \
build/test/%: build/obj/%.o $(GRADER)
	$(LINK) -lcunit $(GRADER_LIBS)

build/lib/fenceline-devices: $(call objects,grader/lister) $(BASE) $(LOADER)
	$(LINK) $(LOADER) $(BASE_LIBS)

build/lib/libfenceline-probe.so: $(call objects,grader/probe) $(BASE)
	$(LINK) -shared -Wl,--exclude-libs,ALL $(BASE_LIBS)

# The distribution's loader, which honours layers. CUDA's may come before it on the library path.
$(LOADER): | build/packages/build
	@mkdir -p $(@D); ln -sf "$$(pkg-config --variable=libdir OpenCL)/libOpenCL.so.1" $@
