#include "drover/term/cast.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "renderer.h"
#include "watchdog.h"

enum { LINE_OVERHEAD = 160, ESCAPED_BYTES = sizeof "\\u001b" - 1 };

struct Cast {
    const char *path;
    int file;
    off_t size;     /* of the whole lines written */
    bool may_block; /* it is a pipe or a device */
    bool failed, ended;
    int width, height;
    double seconds;
    Renderer *renderer;
    char *line;
    size_t capacity;
};

static bool report_failure(Cast *cast, Error *error) {
    cast->failed = true;
    return error_running(error, "%.300s: cannot write the recording: %s", cast->path,
                         strerror(errno));
}

/* A line that does not fit on the disk is taken off again, so that the rest still plays. */
static bool write_line(Cast *cast, const char *line, size_t length, Error *error) {
    for (size_t done = 0; done < length;) {
        if (cast->may_block) watchdog_unlock();
        const ssize_t written = write(cast->file, line + done, length - done);
        if (cast->may_block) watchdog_lock();
        if (written < 0 && errno != EINTR) {
            report_failure(cast, error);
            const int refused = ftruncate(cast->file, cast->size);
            (void)refused; /* by a pipe or a device, where nothing can be done */
            return false;
        }
        if (written > 0) done += (size_t)written;
    }
    cast->size += (off_t)length;
    return true;
}

static char *put_escaped(char *out, unsigned char byte) {
    if (byte < ' ') return out + sprintf(out, "\\u%04x", byte);
    if (byte == '"' || byte == '\\') *out++ = '\\';
    *out++ = (char)byte;
    return out;
}

static bool write_event(Cast *cast, char kind, const char *bytes, int length, Error *error) {
    const size_t needed = (size_t)length * ESCAPED_BYTES + LINE_OVERHEAD;
    if (needed > cast->capacity) {
        char *line = realloc(cast->line, 2 * needed);
        if (!line) return error_no_memory(error, "the recording");
        cast->line = line;
        cast->capacity = 2 * needed;
    }
    char *end = cast->line + sprintf(cast->line, "[%.4f, \"%c\", \"", cast->seconds, kind);
    for (int i = 0; i < length; i++) end = put_escaped(end, (unsigned char)bytes[i]);
    end += sprintf(end, "\"]\n");
    return write_line(cast, cast->line, (size_t)(end - cast->line), error);
}

static bool begin(Cast *cast, ColorDepth depth, Error *error) {
    static const char hide_cursor[] = "\033[?25l";
    cast->renderer = renderer_open(NULL, depth, NULL, error);
    if (!cast->renderer) return false;
    cast->file = open(cast->path, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY, 0666);
    struct stat status;
    if (cast->file < 0 || fstat(cast->file, &status) != 0) return report_failure(cast, error);
    cast->may_block = !S_ISREG(status.st_mode);

    char header[LINE_OVERHEAD];
    const int length = snprintf(header, sizeof header,
                                "{\"version\": 2, \"width\": %d, \"height\": %d, \"title\": "
                                "\"drover\", \"env\": {\"TERM\": \"xterm-256color\"}}\n",
                                cast->width, cast->height);
    return write_line(cast, header, (size_t)length, error) &&
           write_event(cast, 'o', hide_cursor, (int)strlen(hide_cursor), error);
}

Cast *cast_open(const char *path, int width, int height, ColorDepth depth, Error *error) {
    Cast *cast = malloc(sizeof *cast);
    if (!cast) {
        error_no_memory(error, "the recording");
        return NULL;
    }
    *cast = (Cast){.path = path, .file = -1, .width = width, .height = height};
    watchdog_lock();
    const bool begun = begin(cast, depth, error);
    watchdog_unlock();
    if (begun) return cast;
    cast->failed = true;
    cast_close(cast, error);
    return NULL;
}

static bool write_frame(Cast *cast, const Canvas *canvas, double seconds, Error *error) {
    cast->seconds = fmax(cast->seconds, seconds);
    if (canvas->width != cast->width || canvas->height != cast->height) {
        char size[32];
        cast->width = canvas->width;
        cast->height = canvas->height;
        const int length = snprintf(size, sizeof size, "%dx%d", cast->width, cast->height);
        if (!write_event(cast, 'r', size, length, error)) return false;
    }
    ScreenUpdate update;
    if (!renderer_draw(cast->renderer, canvas, RENDER_EVERYTHING, &update))
        return report_failure(cast, error);
    return update.length == 0 || write_event(cast, 'o', update.bytes, update.length, error);
}

bool cast_frame(Cast *cast, const Canvas *canvas, double seconds, Error *error) {
    watchdog_lock();
    const bool ok = write_frame(cast, canvas, seconds, error);
    watchdog_unlock();
    return ok;
}

static bool write_end(Cast *cast, double seconds, Error *error) {
    if (cast->failed || cast->ended) return true;
    cast->ended = true;
    cast->seconds = fmax(cast->seconds, seconds);
    char bytes[32];
    const int length = snprintf(bytes, sizeof bytes, "\033[%dH\r\n\033[?25h", cast->height);
    return write_event(cast, 'o', bytes, length, error);
}

bool cast_end(Cast *cast, double seconds, Error *error) {
    watchdog_lock();
    const bool ok = !cast || write_end(cast, seconds, error);
    watchdog_unlock();
    return ok;
}

/* The caller has the watchdog's lock, so a plain file ends with a whole line. */
void cast_interrupt(Cast *cast, double seconds) {
    Error unheard;
    if (cast && !cast->may_block) write_end(cast, seconds, &unheard);
}

bool cast_close(Cast *cast, Error *error) {
    if (!cast) return true;
    bool ok = cast_end(cast, cast->seconds, error);
    if (cast->file >= 0 && close(cast->file) != 0 && !cast->failed)
        ok = report_failure(cast, error);
    renderer_close(cast->renderer);
    free(cast->line);
    free(cast);
    return ok;
}
