/* A file is read whole and decoded once, so that the parsers see one spelling of everything.
 *
 * The encoding is UTF-16 or UTF-32 if a byte-order mark says so, or if the first character has the
 * zero bytes that they give to ASCII. Otherwise it is UTF-8, and any byte that is not is taken as
 * Windows-1252. That reads Western text rightly and lets a comment in any encoding pass. */
#include "drover/scene/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"

enum {
    BYTES_MAX = SOURCE_MEBIBYTES_MAX << 20,
    GROWTH_MAX = 3, /* the most bytes of UTF-8 that one byte of a file can become */
    DOS_END_OF_FILE = 0x1a,
    INVISIBLE = 0x200b
};

typedef struct {
    const unsigned char *at, *end;
    int unit; /* bytes: 1, 2 or 4 */
    bool big_endian;
} Decoder;

static uint32_t peek_unit(const Decoder *decoder) {
    if (decoder->end - decoder->at < decoder->unit) return UTF8_INVALID;
    uint32_t value = 0;
    for (int i = 0; i < decoder->unit; i++)
        value = value << 8 | decoder->at[decoder->big_endian ? i : decoder->unit - 1 - i];
    return value;
}

static uint32_t take_unit(Decoder *decoder) {
    const uint32_t value = peek_unit(decoder);
    decoder->at += min_int(decoder->unit, (int)(decoder->end - decoder->at));
    return value;
}

static Decoder guess_encoding(const unsigned char *bytes, size_t size) {
    for (int unit = 4; unit > 1; unit /= 2) {
        for (int big_endian = 0; big_endian <= 1; big_endian++) {
            const Decoder decoder = {bytes, bytes + size, unit, big_endian};
            const uint32_t first = peek_unit(&decoder);
            if (first == 0xfeff || first < 0x80) return decoder;
        }
    }
    return (Decoder){bytes, bytes + size, 1, false};
}

static uint32_t from_windows_1252(uint32_t byte) {
    static const uint16_t from_0x80[] = {
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    return byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

static uint32_t take_narrow(Decoder *decoder) {
    if (*decoder->at < 0x80) return *decoder->at++;
    char bytes[UTF8_MAX + 1] = "";
    memcpy(bytes, decoder->at, (size_t)min_int(UTF8_MAX, (int)(decoder->end - decoder->at)));
    const char *after = bytes;
    const uint32_t character = utf8_next(&after);
    if (after == bytes + 1) return from_windows_1252(*decoder->at++);
    decoder->at += after - bytes;
    return character;
}

static uint32_t take_wide(Decoder *decoder) {
    const uint32_t unit = take_unit(decoder);
    if (unit >> 10 == 0xd800 >> 10 && peek_unit(decoder) >> 10 == 0xdc00 >> 10)
        return 0x10000 + ((unit & 0x3ff) << 10 | (take_unit(decoder) & 0x3ff));
    return unit > 0x10ffff || (unit >= 0xd800 && unit <= 0xdfff) ? UTF8_INVALID : unit;
}

/* Undoes what word processors and web pages do to typed text. */
static uint32_t plain(uint32_t character) {
    static const struct {
        uint32_t first, last, plain;
    } forms[] = {
        {'\t', '\t', ' '},           {'\v', '\f', ' '},           {0xa0, 0xa0, ' '},
        {0x2000, 0x200a, ' '},       {0x200b, 0x200f, INVISIBLE}, {0x2010, 0x2013, '-'},
        {0x2018, 0x201b, '\''},      {0x201c, 0x201f, '"'},       {0x202f, 0x202f, ' '},
        {0x2060, 0x2060, INVISIBLE}, {0x2212, 0x2212, '-'},       {0x3000, 0x3000, ' '},
        {0xfeff, 0xfeff, INVISIBLE},
    };
    for (int i = 0; i < LENGTH(forms) && character >= forms[i].first; i++)
        if (character <= forms[i].last) return forms[i].plain;
    return character;
}

static uint32_t take_character(Decoder *decoder) {
    const uint32_t character = decoder->unit == 1 ? take_narrow(decoder) : take_wide(decoder);
    if (character == DOS_END_OF_FILE && decoder->at == decoder->end) return INVISIBLE;
    if (character == '\r') return peek_unit(decoder) == '\n' ? INVISIBLE : '\n';
    return plain(character);
}

static bool check_character(uint32_t character, int column, Error *error) {
    if (character == 0) return error_input(error, "this is not a text file: it holds a zero byte");
    if (column > SOURCE_LINE_MAX)
        return error_input(error, "line too long: the limit is %d characters", SOURCE_LINE_MAX);
    return true;
}

static bool decode(Source *source, const void *bytes, size_t size, Error *error) {
    if (size > BYTES_MAX)
        return error_input(error, "%.300s: file too large: the limit is %d MiB", source->name,
                           SOURCE_MEBIBYTES_MAX);
    char *out = source->text = malloc(size * GROWTH_MAX + 1);
    if (!out) return error_no_memory(error, "a file's text");

    int line = 1, column = 0;
    for (Decoder decoder = guess_encoding(bytes, size); decoder.at < decoder.end;) {
        const uint32_t character = take_character(&decoder);
        if (character == INVISIBLE) continue;
        line += character == '\n';
        column = character == '\n' ? 0 : column + 1;
        if (!check_character(character, column, error)) {
            source_free(source);
            return source_locate(source, line, error);
        }
        out += utf8_put(out, character);
    }
    *out = '\0';
    return true;
}

bool source_from_bytes(Source *source, const char *name, const void *bytes, size_t size,
                       Error *error) {
    *source = (Source){.name = name};
    return decode(source, bytes, size, error);
}

bool source_from_option(Source *source, const char *setting, Error *error) {
    *source = (Source){.name = setting, .is_option = true};
    return decode(source, setting, strlen(setting), error);
}

static bool cannot_read(const Source *source, Error *error) {
    return error_input(error, "%.300s: cannot read it: %s", source->name, strerror(errno));
}

/* Stops soon after the limit, so that an endless file costs no more than a large one. */
static bool read_stream(Source *source, FILE *stream, Error *error) {
    char *bytes = NULL;
    size_t size = 0;
    for (size_t room = 0; size == room && size <= BYTES_MAX;) {
        room = (size_t)clamp_int(2 * (int)room, BUFSIZ, BYTES_MAX + 1);
        char *larger = realloc(bytes, room);
        if (!larger) {
            free(bytes);
            return error_no_memory(error, "a file's text");
        }
        bytes = larger;
        size += fread(bytes + size, 1, room - size, stream);
    }
    const bool ok =
        ferror(stream) ? cannot_read(source, error) : decode(source, bytes, size, error);
    free(bytes);
    return ok;
}

bool source_read(Source *source, const char *path, Error *error) {
    const bool standard = strcmp(path, "-") == 0;
    *source = (Source){.name = standard ? "stdin" : path};
    FILE *stream = standard ? stdin : fopen(path, "rb");
    if (!stream) return cannot_read(source, error);
    const bool ok = read_stream(source, stream, error);
    if (!standard) fclose(stream);
    return ok;
}

void source_free(Source *source) {
    free(source->text);
    source->text = NULL;
}

/* Such a character is hard to see in an editor, and is the likely cause of a fault on its line. */
static bool refuse_line(const Source *source, int number, const char *line, Error *error) {
    while (*line && *line != '#' && (unsigned char)*line >= ' ') line++;
    if (*line && *line != '#' && *line != '\n')
        error_input(error, "%s; the line holds a control character, such as a colour code",
                    error->text);
    return source_locate(source, number, error);
}

bool source_each_line(const Source *source, LineVisitor *visit, void *context, Error *error) {
    char line[SOURCE_LINE_MAX * UTF8_MAX + 1];
    const char *at = source->text;
    for (int number = 1; *at; number++) {
        while (*at == ' ') at++;
        const char *start = at;
        size_t length = 0;
        while (*at && *at != '\n') line[length++] = *at++;
        line[length] = '\0';
        if (*at) at++;
        if (length > 0 && line[0] != '#' && !visit(context, line, number, error))
            return refuse_line(source, number, start, error);
    }
    return true;
}

bool source_locate(const Source *source, int line, Error *error) {
    if (source->is_option) return error_locate(error, "--set %.100s", source->name);
    return error_locate(error, "%.300s:%d", source->name, line);
}
