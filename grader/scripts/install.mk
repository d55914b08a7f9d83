# `make install` and `make deb`. Paths reach the scripts through the environment, so they may hold
# any character.
PREFIX ?= /usr/local
INSTALLED_PRODUCTS = $(sort $(PRODUCTS) build/lib/libcommon.a)

.PHONY: install uninstall deb
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

install: $(INSTALLED_PRODUCTS) ## install under PREFIX (/usr/local), staged in DESTDIR if it is set
	@sh grader/scripts/install.sh $(INSTALLED_PRODUCTS)

uninstall: ## remove what `make install` put under PREFIX
	@sh grader/scripts/install.sh --remove

deb: $(INSTALLED_PRODUCTS) | build/packages/deb ## make a Debian package in build/
	@sh grader/scripts/deb.sh $(INSTALLED_PRODUCTS)
