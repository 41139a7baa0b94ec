# Everything built goes into $(BUILD). CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.

VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Use every core, unless `clean` must finish before another goal starts.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(JOBS)
endif
MAKEFLAGS += --no-print-directory

CURSES_CFLAGS := $(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags ncursesw 2>/dev/null))
CURSES_LIBS := $(shell $(PKG_CONFIG) --libs ncursesw 2>/dev/null || echo -lncursesw -ltinfo)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla -Wundef
# A seed repeats a run bit for bit only if no compiler may fuse or reorder float arithmetic.
# These come after CFLAGS so that nothing there undoes them.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno
OUR_CPPFLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DDROVER_VERSION='"$(VERSION)"' -Iinclude
COMPILE = $(CC) $(OUR_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES := $(sort $(wildcard src/*/*.c))
scenes = $(foreach pattern,$(1),$(sort $(wildcard src/scenes/$(pattern).scene)))
MENU := $(call scenes,pasture level-? level-?? steam engine flock murmuration obstacles path \
	beasts vicsek swarm mill school shepherd bench)
SCENES := $(MENU) $(filter-out $(MENU),$(call scenes,*))
LIBRARY := $(BUILD)/libdrover.a
SUPPORT := $(BUILD)/libsupport.a
SUITES := $(foreach s,unit screen e2e,$(if $(wildcard tests/$(s)/*.c),$(BUILD)/check-$(s)))
BENCHES := $(patsubst tests/bench/%.c,$(BUILD)/bench-%,$(wildcard tests/bench/*.c))
PROGRAM := $(if $(wildcard src/main.c),$(BUILD)/drover)
C_FILES := $(sort $(wildcard src/*.c src/*/*.[ch] include/drover/*/*.h tests/*/*.[ch]))

.PHONY: all run check check-all bench lint format clean
.SECONDARY:
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: $(PROGRAM)

run: $(BUILD)/drover
	@$(BUILD)/drover

clean:
	rm -rf $(BUILD)

# The program

$(BUILD)/drover: $(BUILD)/src/main.o $(LIBRARY)
	$(LINK) -o $@ $^ $(CURSES_LIBS) -lm $(LDLIBS)

$(LIBRARY): $(call objects,$(SOURCES)) $(BUILD)/builtins.o
$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
$(LIBRARY) $(SUPPORT):
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(FILE_FLAGS) -c -o $@ $<

# The folder is a prerequisite so that removing a scene is noticed.
$(BUILD)/builtins.c: src/scenes/embed.sh src/scenes $(SCENES) Makefile
	@mkdir -p $(@D)
	@sh $< $(SCENES) >$@

$(BUILD)/builtins.o: $(BUILD)/builtins.c src/game/builtin.h
	@$(COMPILE) -Isrc -c -o $@ $<

$(BUILD)/src/term/%.o: FILE_FLAGS = $(CURSES_CFLAGS)
$(BUILD)/tests/%.o: FILE_FLAGS = -Isrc -Itests

# Files named *_avx2.c are entered only after a check of the processor at run time.
ifneq ($(filter x86_64-% amd64-%,$(shell $(CC) -dumpmachine)),)
$(BUILD)/src/%_avx2.o: FILE_FLAGS = -mavx2
endif

# Tests and benchmarks. None of the suites links ncurses.

$(BUILD)/check-%: $$(call objects,$$(wildcard tests/$$*/*.c)) $(SUPPORT) $(LIBRARY)
	@$(LINK) -o $@ $^ -lm $(LDLIBS)

$(BUILD)/bench-%: $(BUILD)/tests/bench/%.o $(SUPPORT) $(LIBRARY)
	@$(LINK) -o $@ $^ -lm $(LDLIBS)

check check-all: $(PROGRAM) $(SUITES)
	@DROVER=$(abspath $(BUILD)/drover) sh tests/run.sh $(if $(filter check-all,$@),--all) $(SUITES)

bench: $(PROGRAM) $(BENCHES)
	@for bench in $(BENCHES); do DROVER=$(abspath $(BUILD)/drover) $$bench || exit; done

# Lint

TIDIED := $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

lint: $(TIDIED)
	@clang-format --dry-run --Werror $(C_FILES)
	@sh .ci/includes

$(BUILD)/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@echo "  TIDY  $<"
	@clang-tidy --quiet $< -- $(OUR_CPPFLAGS) $(CURSES_CFLAGS) -Isrc -Itests >$@ 2>&1 || { cat $@; false; }

format:
	@clang-format -i $(C_FILES)

-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d)
