/* A file is read whole and decoded once, so that the parsers see one spelling of everything.
 *
 * The encoding is UTF-16 or UTF-32 if a byte-order mark says so, or if the first character has the
 * zero bytes that they give to ASCII. Otherwise it is UTF-8, and any byte that is not is taken as
 * Windows-1252. That reads Western text rightly and lets a comment in any encoding pass. */
#include "drover/scene/source.h"

#include <arpa/inet.h>
#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/base/warning.h"

#define WIDE "UCS-4BE"

enum {
    BYTES_MAX = SOURCE_MEBIBYTES_MAX << 20,
    GROWTH_MAX = 3, /* the most bytes of UTF-8 that one byte of a file can become */
    BLOCK = 4096,   /* characters converted at a time */
    DOS_END_OF_FILE = 0x1a,
    INVISIBLE = 0x200b
};

/* An encoding is known by its first unit: the mark, or ASCII, which is written here as "a". */
static const struct Encoding {
    const char *name;
    int unit; /* bytes */
    const char *mark, *ascii;
} encodings[] = {
    {"UTF-32LE", 4, "\xff\xfe\0\0", "a\0\0\0"},
    {"UTF-32BE", 4, "\0\0\xfe\xff", "\0\0\0a"},
    {"UTF-16LE", 2, "\xff\xfe", "a\0"},
    {"UTF-16BE", 2, "\xfe\xff", "\0a"},
    {"UTF-8", 1, NULL, NULL},
};

typedef struct {
    char *at, *end;
    int unit;
    iconv_t encoding, to_utf8;
    iconv_t windows_1252; /* opened when a byte first needs it */
} Converter;

static const struct Encoding *find_encoding(const unsigned char *bytes, size_t size) {
    unsigned char first[4] = {1, 1, 1, 1};
    for (size_t i = 0; i < size && i < sizeof first; i++)
        first[i] = bytes[i] > 0 && bytes[i] < 0x80 ? 'a' : bytes[i];
    const struct Encoding *row = encodings;
    while (row->mark && memcmp(first, row->mark, (size_t)row->unit) != 0 &&
           memcmp(first, row->ascii, (size_t)row->unit) != 0)
        row++;
    return row;
}

static bool open_conversion(iconv_t *opened, const char *to, const char *name, Error *error) {
    iconv_t descriptor = iconv_open(to, name);
    if ((intptr_t)descriptor == -1)
        return error_running(error, "this system cannot convert %s: %s", name, strerror(errno));
    *opened = descriptor;
    return true;
}

static int convert(iconv_t encoding, char **at, size_t size, uint32_t block[BLOCK]) {
    char *out = (char *)block;
    size_t room = BLOCK * sizeof *block;
    iconv(encoding, at, &size, &out, &room); /* where it stops says all that we need */
    return BLOCK - (int)(room / sizeof *block);
}

/* Counts the bytes from a malformed one up to the next that may begin a character of UTF-8. */
static size_t western_length(const char *at, const char *end) {
    const char *next = at + 1;
    while (next < end && next < at + BLOCK &&
           !((unsigned char)next[0] >= 0xc2 && next + 1 < end && (next[1] & 0xc0) == 0x80))
        next++;
    return (size_t)(next - at);
}

/* Returns how many characters it put in the block, in network byte order; 0 on failure. */
static int next_block(Converter *from, uint32_t block[BLOCK], Error *error) {
    const int count = convert(from->encoding, &from->at, (size_t)(from->end - from->at), block);
    if (count > 0) return count;
    if (from->unit == 1) {
        if (!from->windows_1252 && !open_conversion(&from->windows_1252, WIDE, "CP1252", error))
            return 0;
        const size_t length = western_length(from->at, from->end);
        const int western = convert(from->windows_1252, &from->at, length, block);
        if (western > 0) return western;
    }
    from->at += min_int(from->unit, (int)(from->end - from->at));
    block[0] = htonl(UTF8_INVALID);
    return 1;
}

/* Undoes what word processors and web pages do to typed text. */
static uint32_t plain(uint32_t character) {
    static const struct {
        uint32_t first, last, plain;
    } forms[] = {
        {'\t', '\t', ' '},           {'\v', '\f', ' '},
        {'\r', '\r', '\n'},          {0xa0, 0xa0, ' '},
        {0x2000, 0x200a, ' '},       {0x200b, 0x200f, INVISIBLE},
        {0x2010, 0x2013, '-'},       {0x2018, 0x201b, '\''},
        {0x201c, 0x201f, '"'},       {0x202f, 0x202f, ' '},
        {0x2060, 0x2060, INVISIBLE}, {0x2212, 0x2212, '-'},
        {0x3000, 0x3000, ' '},       {0xd800, 0xdfff, UTF8_INVALID},
        {0xfeff, 0xfeff, INVISIBLE}, {0x110000, UINT32_MAX, UTF8_INVALID},
    };
    for (int i = 0; i < LENGTH(forms) && character >= forms[i].first; i++)
        if (character <= forms[i].last) return forms[i].plain;
    return character;
}

static bool check_character(uint32_t character, int column, Error *error) {
    if (character == 0) return error_input(error, "this is not a text file: it holds a zero byte");
    if (column > SOURCE_LINE_MAX)
        return error_input(error, "line too long: the limit is %d characters", SOURCE_LINE_MAX);
    return true;
}

static char *put_block(iconv_t to_utf8, uint32_t *block, int count, char *out) {
    char *at = (char *)block;
    size_t size = (size_t)count * sizeof *block, room = size;
    iconv(to_utf8, &at, &size, &out, &room);
    return out;
}

static bool write_text(Source *source, Converter *from, Error *error) {
    char *out = source->text;
    int line = 1, column = 0;
    for (uint32_t block[BLOCK], before = 0; from->at < from->end;) {
        const int count = next_block(from, block, error);
        if (count == 0) return error_locate(error, "%s", source_place(source, line).text);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const uint32_t written = ntohl(block[i]), character = plain(written);
            const bool ends_crlf = before == '\r' && written == '\n';
            before = written;
            if (character == INVISIBLE || ends_crlf) continue;
            if (character == DOS_END_OF_FILE && from->at == from->end && i == count - 1) break;
            line += character == '\n';
            column = character == '\n' ? 0 : column + 1;
            if (!check_character(character, column, error))
                return error_locate(error, "%s", source_place(source, line).text);
            block[kept++] = htonl(character);
        }
        out = put_block(from->to_utf8, block, kept, out);
    }
    *out = '\0';
    return true;
}

static bool decode(Source *source, const void *bytes, size_t size, Error *error) {
    if (size > BYTES_MAX)
        return error_input(error, "%.300s: file too large: the limit is %d MiB", source->name,
                           SOURCE_MEBIBYTES_MAX);
    source->text = malloc(size * GROWTH_MAX + 1);
    if (!source->text) return error_no_memory(error, "a file's text");
    const struct Encoding *encoding = find_encoding(bytes, size);
    source->is_wide = encoding->unit > 1;
    Converter from = {(char *)bytes, (char *)bytes + size, .unit = encoding->unit};
    const bool ok = open_conversion(&from.encoding, WIDE, encoding->name, error) &&
                    open_conversion(&from.to_utf8, "UTF-8", WIDE, error) &&
                    write_text(source, &from, error);
    if (from.encoding) iconv_close(from.encoding);
    if (from.to_utf8) iconv_close(from.to_utf8);
    if (from.windows_1252) iconv_close(from.windows_1252);
    if (!ok) source_free(source);
    return ok;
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

static const char *name_of(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

/* Stops just past the limit, so that an endless file costs no more than a large one. Pages that a
 * short file never reaches cost nothing. */
bool source_read_raw(RawFile *raw, const char *path, Error *error) {
    *raw = (RawFile){malloc(BYTES_MAX + 2), 0};
    if (!raw->bytes) return error_no_memory(error, "a file's text");
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (stream) raw->size = fread(raw->bytes, 1, BYTES_MAX + 1, stream);
    raw->bytes[raw->size] = '\0';
    const bool ok = stream && !ferror(stream);
    if (!ok) error_input(error, "%.300s: cannot read it: %s", name_of(path), strerror(errno));
    if (stream && stream != stdin) fclose(stream);
    if (ok) return true;
    free(raw->bytes);
    *raw = (RawFile){0};
    return false;
}

bool source_read(Source *source, const char *path, Error *error) {
    *source = (Source){.name = name_of(path)};
    RawFile raw;
    const bool ok =
        source_read_raw(&raw, path, error) && decode(source, raw.bytes, raw.size, error);
    free(raw.bytes);
    /* As a command that failed leaves the file that its output was sent to. */
    if (ok && source->text[strspn(source->text, " \n")] == '\0')
        warning_add("%.300s is empty", source->name);
    return ok;
}

void source_free(Source *source) {
    free(source->text);
    source->text = NULL;
}

char *source_find_script(const Source *source) {
    for (char *at = source->text; *(at += strspn(at, " \n")); at += strcspn(at, "\n"))
        if (strncasecmp(at, SCRIPT_HEADING, strlen(SCRIPT_HEADING)) == 0) return at;
    return NULL;
}

bool source_each_line(const Source *source, LineVisitor *visit, void *context, Error *error) {
    char line[SOURCE_LINE_MAX * UTF8_MAX + 1];
    const char *at = source->text;
    for (int number = 1; *at; number++) {
        const char *start = at, *first = at + strspn(at, " ");
        const size_t length = strcspn(at, "\n");
        at += length + (at[length] != '\0');
        if (!*first || *first == '\n' || *first == '#') continue;
        memcpy(line, start, length);
        line[length] = '\0';
        if (!visit(context, line, number, error)) return source_locate(source, number, error);
    }
    return true;
}

int source_count_lines(const Source *source) {
    int count = 0;
    for (const char *at = source->text; *(at += strspn(at, " \n")); at += strcspn(at, "\n"))
        count += *at != '#';
    return count;
}

static const char *line_start(const Source *source, int line) {
    const char *at = source->text ? source->text : "";
    for (; *at && line > 1; at++) line -= *at == '\n';
    return at;
}

Place source_place(const Source *source, int line) {
    Place place;
    if (source->is_option)
        snprintf(place.text, sizeof place.text, "--set %.100s", source->name);
    else
        snprintf(place.text, sizeof place.text, "%.300s:%d", source->name, line);
    return place;
}

/* A control character is hard to see in an editor, and is the likely cause of a fault on its line.
 */
bool source_locate(const Source *source, int line, Error *error) {
    const char *at = line_start(source, line);
    while (*at != '#' && (unsigned char)*at >= ' ') at++;
    if (*at && *at != '#' && *at != '\n')
        error_input(error, "%s; the line holds a control character, such as a colour code",
                    error->text);
    return error_locate(error, "%s", source_place(source, line).text);
}

void source_warn(const Source *source, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warning_add_at(source_place(source, line).text, format, arguments);
    va_end(arguments);
}
