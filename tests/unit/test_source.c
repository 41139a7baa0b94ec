/* A file means the same however it was saved or typed. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"
#include "drover/game/script.h"
#include "drover/scene/source.h"
#include "support/check.h"
#include "support/scenes.h"
#include "written.h"

#define FARM "tests/samples/farm.scene"
#define TOUR "tests/samples/tour.script"

typedef struct {
    const char *before, *from, *to; /* text to put first, and to change throughout */
    int unit;                       /* 2 for UTF-16 and 4 for UTF-32 */
    bool big_endian, upper_case, unended;
} Saving;

static const Saving savings[] = {
    {.from = "\n", .to = "\r\n"},
    {.from = "\n", .to = "\r"},
    {.from = "\n", .to = " \t\n\n  "},
    {.from = "\n", .to = "# caf\xe9 \x82\xa0\x95\x5c \xc2\x85 \xff\n"},
    {.from = " = ", .to = "="},
    {.from = " ", .to = "\t"},
    {.from = " ", .to = "\u00a0"},
    {.from = " ", .to = "\xa0"},
    {.from = "-", .to = "\u2212"},
    {.from = "\"", .to = "\u201d"},
    {.before = "\ufeff"},
    {.before = "\ufeff", .from = "\n", .to = "\r\n", .unit = 2},
    {.before = "\ufeff# \U0001f411\n", .unit = 2, .big_endian = true},
    {.before = "\ufeff", .unit = 4},
    {.before = "\ufeff", .unit = 4, .big_endian = true},
    {.unit = 4},
    {.unit = 4, .big_endian = true},
    {.unit = 2},
    {.unit = 2, .big_endian = true},
    {.upper_case = true},
    {.unended = true},
};

static void put_unit(FILE *out, uint32_t unit, const Saving *saving) {
    for (int i = 0; i < saving->unit; i++)
        fputc((int)(unit >> 8 * (saving->big_endian ? saving->unit - 1 - i : i) & 0xff), out);
}

static void put_text(FILE *out, const char *text, const Saving *saving) {
    if (!saving->unit) fputs(text, out);
    while (saving->unit && *text) {
        const uint32_t character = utf8_next(&text);
        const bool pair = saving->unit == 2 && character > 0xffff;
        if (pair) put_unit(out, 0xd800 + ((character - 0x10000) >> 10), saving);
        put_unit(out, pair ? 0xdc00 + (character & 0x3ff) : character, saving);
    }
}

static const char *save_again(const char *original, const Saving *saving) {
    const char *text = read_text(original), *path = write_text("saved", "");
    FILE *out = fopen(path, "wb");
    CHECK(out);
    if (saving->before) put_text(out, saving->before, saving);
    for (const char *at = text; at[saving->unended];) {
        const bool changes = saving->from && strncmp(at, saving->from, strlen(saving->from)) == 0;
        const char one[] = {(char)(saving->upper_case ? toupper((unsigned char)*at) : *at), '\0'};
        put_text(out, changes ? saving->to : one, saving);
        at += changes ? strlen(saving->from) : 1;
    }
    CHECK(fclose(out) == 0);
    return path;
}

TEST(a_scene_is_the_same_however_it_was_saved) {
    for (const Saving *saving = savings; saving < savings + LENGTH(savings); saving++) {
        const char *const *settings = saving->upper_case ? SET("about=", "hint=") : NULL;
        char *wanted = scene_as_text(loaded(FARM, settings));
        char *got = scene_as_text(loaded(save_again(FARM, saving), settings));
        CHECK_TEXT(got, wanted);
        free(got);
        free(wanted);
    }
}

TEST(a_script_is_the_same_however_it_was_saved) {
    const Scene *scene = loaded(FARM, NULL);
    Script wanted, got;
    Error error;
    CHECK(script_load(&wanted, TOUR, scene, &error));
    for (const Saving *saving = savings; saving < savings + LENGTH(savings); saving++) {
        CHECK_THAT(script_load(&got, save_again(TOUR, saving), scene, &error), "%s", error.text);
        CHECK_EQUAL(got.count, wanted.count);
        for (int i = 0; i < got.count; i++) {
            const Command a = got.lines[i].cue.command, b = wanted.lines[i].cue.command;
            CHECK(got.lines[i].cue.time == wanted.lines[i].cue.time && a.kind == b.kind);
            CHECK(a.value == b.value && vec2_distance(a.vector, b.vector) == 0);
            CHECK_TEXT(a.name ? a.name : "", b.name ? b.name : "");
        }
        script_free(&got);
    }
    script_free(&wanted);
}

TEST(text_keeps_its_letters_in_any_encoding) {
    CHECK_TEXT(loaded(write_text("a", "hint = caf\xe9 \x80"), NULL)->hint, "café €");
    static const char wide[] = "\xff\xfeh\0i\0n\0t\0=\0\xe9\0\x3d\xd8\x11\xdc";
    CHECK_TEXT(loaded(write_bytes("a", wide, sizeof wide - 1), NULL)->hint, "é\U0001f411");
}

TEST(a_malformed_character_spoils_only_itself) {
    CHECK_TEXT(loaded(write_text("a", "# \x81\xff\nhint = é\xe9\x8d€\xe2"), NULL)->hint, "éé?€â");
    static const char wide[] = "h\0i\0n\0t\0=\0\x3d\xd8z\0\xe9";
    CHECK_TEXT(loaded(write_bytes("a", wide, sizeof wide - 1), NULL)->hint, "?z?");
    CHECK_TEXT(loaded(write_text("a", "hint = dos\x1a"), NULL)->hint, "dos");
}

TEST(lines_are_numbered_whatever_ends_them) {
    CHECK_CONTAINS(refusal(write_text("a", "#\r\n\r\n#\r#\n?"), NULL), "a:5: ");
}

TEST(what_is_not_a_text_file_is_refused) {
    CHECK_CONTAINS(refusal(write_bytes("a", "\177ELF\2\1\1\0\0", 9), NULL),
                   "a:1: this is not a text");
    CHECK_TEXT(refusal("tests", NULL), "tests: cannot read it: Is a directory");
    CHECK_TEXT(refusal("/dev/zero", NULL), "/dev/zero: file too large: the limit is 8 MiB");
}

TEST(a_line_may_reach_its_limit_but_not_pass_it) {
    CHECK_TEXT(loaded(write_repeated("a", "#\U0001f411", SOURCE_LINE_MAX / 2), NULL)->name, "a");
    CHECK_TEXT(refusal(write_repeated("a", "#", SOURCE_LINE_MAX + 1), NULL),
               "a:1: line too long: the limit is 4096 characters");
}

SLOW_TEST(a_file_may_reach_its_limit_but_not_pass_it) {
    const int lines = (SOURCE_MEBIBYTES_MAX << 20) / 16;
    CHECK_EQUAL(loaded(write_repeated("a", "count = 7 # ...\n", lines), NULL)->rules.count, 7);
    CHECK_CONTAINS(refusal(write_repeated("a", "count = 7 # ...\n", lines + 1), NULL), "too large");
}
