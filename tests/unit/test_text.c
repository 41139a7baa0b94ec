#include "drover/base/error.h"
#include "drover/base/text.h"
#include "support/check.h"

TEST(utf8_round_trips_every_character) {
    for (uint32_t character = 1; character <= 0x10ffff; character++) {
        if (character >= 0xd800 && character <= 0xdfff) continue;
        char bytes[UTF8_MAX + 1] = "";
        const int length = utf8_put(bytes, character);
        const char *at = bytes;
        CHECK(utf8_next(&at) == character && at == bytes + length);
    }
}

TEST(errors_carry_no_control_sequences) {
    Error error;
    error_input(&error, "'%s'", "\033[2J \xc2\x9b \x9b \xc0\xaf é\n");
    error_locate(&error, "%s:%d", "a\007b", 3);
    CHECK_TEXT(error.text, "a?b:3: '?[2J ? ? ?? é?'");
    CHECK_EQUAL(error.kind, ERROR_INPUT);
}

TEST(safe_copies_never_cut_a_character) {
    char out[4];
    text_copy_safe(out, sizeof out, "éé");
    CHECK_TEXT(out, "é");
}

static const char *suggest(const char *typed) {
    static const char *const names[] = {"count", "cohesion", "radius", "dog-radius", "neighbors"};
    Suggestion suggestion = {.typed = typed};
    for (int i = 0; i < LENGTH(names); i++) suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "nothing";
}

TEST(suggestions_are_near_or_absent) {
    CHECK_TEXT(suggest("cuont"), "count");
    CHECK_TEXT(suggest("neighbours"), "neighbors");
    CHECK_TEXT(suggest("RADIUS"), "radius");
    CHECK_TEXT(suggest("cohes"), "cohesion");
    CHECK_TEXT(suggest("xylophone"), "nothing");
}
