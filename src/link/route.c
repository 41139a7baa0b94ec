/* The environment says how a session began, which is wrong once it has been attached again; sudo
 * clears it, and mosh sets nothing. So where /proc shows the processes, this follows the output:
 * from a terminal up to the process that reads it, and from a multiplexer's server across to its
 * client, which has a terminal in turn. */
#include "drover/link/route.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "drover/base/text.h"

enum { MOST_HOPS = 8, PTS_MAJOR = 136 };

typedef struct {
    long id, parent;
    long terminal; /* the number of the device; 0 for none */
    char name[32];
} Process;

typedef struct {
    char text[64];
} Path;

typedef struct {
    const char *name;     /* how those of its server and its clients start */
    bool shares_terminal; /* the server has its clients' terminals open */
} Multiplexer;

static const Multiplexer MULTIPLEXERS[] = {{"tmux", true}, {"screen", true}, {"zellij", false}};

static Path path_of(long id, const char *file) {
    Path path;
    snprintf(path.text, sizeof path.text, "/proc/%ld/%s", id, file);
    return path;
}

/* The line is: id (name) state parent group session terminal, and a name may hold anything. */
static bool read_process(long id, Process *process) {
    char line[256] = "";
    FILE *file = fopen(path_of(id, "stat").text, "r");
    if (!file) return false;
    const size_t length = fread(line, 1, sizeof line - 1, file);
    fclose(file);
    char *start = strchr(line, '('), *end = strrchr(line, ')');
    if (!start || !end || end + strlen(") S ") >= line + length) return false;
    process->id = id;
    snprintf(process->name, sizeof process->name, "%.*s", (int)(end - start - 1), start + 1);
    process->parent = strtol(end + strlen(") S "), &end, 10);
    for (int field = 0; field < 3; field++) process->terminal = strtol(end, &end, 10);
    return true;
}

static bool is_named(const Process *process, const char *start) {
    return text_starts_with(process->name, start);
}

static void read_connection(long id, Route *route) {
    static const char name[] = "SSH_CONNECTION=";
    FILE *file = fopen(path_of(id, "environ").text, "r");
    char *entry = NULL;
    size_t capacity = 0;
    while (file && getdelim(&entry, &capacity, '\0', file) > 0)
        if (text_starts_with(entry, name))
            snprintf(route->connection, sizeof route->connection, "%s", entry + strlen(name));
    free(entry);
    if (file) fclose(file);
}

/* Goes up to the first ancestor that is not on the same terminal, and so is at its other end. The
 * connection is that of the highest on the way, since the login shell is the one to believe. */
static bool find_reader(Process *process, Route *route) {
    long terminal = process->terminal;
    route->connection[0] = '\0';
    while (terminal && process->terminal == terminal) {
        read_connection(process->id, route);
        if (!read_process(process->parent, process)) return false;
        /* These may make a terminal of their own, and pass everything on. */
        if (is_named(process, "sudo") || strcmp(process->name, "su") == 0)
            terminal = process->terminal;
    }
    return true;
}

/* True too if that cannot be seen, as for a server that is setgid. */
static bool has_open(const Process *server, long terminal) {
    DIR *folder = opendir(path_of(server->id, "fd").text);
    bool found = !folder;
    for (const struct dirent *entry; !found && (entry = readdir(folder));) {
        struct stat status;
        found = fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISCHR(status.st_mode) &&
                (long)status.st_rdev == terminal;
    }
    if (folder) closedir(folder);
    return found;
}

/* When it was last written to, plus when it was last typed on. Linux spreads the minor number of a
 * device over two parts of it. */
static double last_use(long terminal) {
    Path path;
    struct stat status;
    snprintf(path.text, sizeof path.text, "/dev/pts/%ld",
             (terminal & 0xff) | (terminal >> 12 & 0xfff00));
    if ((terminal >> 8 & 0xfff) != PTS_MAJOR || stat(path.text, &status) != 0) return 0;
    return (double)status.st_mtime + (double)status.st_atime;
}

/* Of several clients, the one most recently used. Leaves `process` alone if there is none. */
static bool find_client(Process *process, const Multiplexer *multiplexer) {
    const Process server = *process;
    struct stat owner, status;
    DIR *folder = stat(path_of(server.id, "").text, &owner) == 0 ? opendir("/proc") : NULL;
    double latest = -1;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        Process client;
        if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0 ||
            status.st_uid != owner.st_uid ||
            !read_process(strtol(entry->d_name, NULL, 10), &client) || !client.terminal ||
            !is_named(&client, multiplexer->name) ||
            (multiplexer->shares_terminal && !has_open(&server, client.terminal)) ||
            last_use(client.terminal) < latest)
            continue;
        latest = last_use(client.terminal);
        *process = client;
    }
    if (folder) closedir(folder);
    return latest >= 0;
}

static const Multiplexer *multiplexer_of(const Process *process) {
    for (int i = 0; i < LENGTH(MULTIPLEXERS); i++)
        if (is_named(process, MULTIPLEXERS[i].name)) return &MULTIPLEXERS[i];
    return NULL;
}

/* False if the processes show nothing that the environment does not. */
static bool follow_processes(Route *route) {
    Process process;
    if (!read_process(getpid(), &process)) return false;
    for (int hop = 0; hop < MOST_HOPS && find_reader(&process, route); hop++) {
        if (is_named(&process, "mosh-server")) {
            *route = (Route){.remote = true, .hidden = true, .client = (pid_t)process.id};
            return true;
        }
        const Multiplexer *multiplexer = multiplexer_of(&process);
        if (!multiplexer) break;
        route->hidden = true;
        if (!find_client(&process, multiplexer)) return false;
        route->client = (pid_t)process.id;
    }
    route->remote = *route->connection || is_named(&process, "sshd");
    return route->hidden;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

Route route_find(void) {
    Route route = {0};
    if (follow_processes(&route)) return route;
    const char *connection = getenv("SSH_CONNECTION");
    if (connection) snprintf(route.connection, sizeof route.connection, "%s", connection);
    route.remote = *route.connection || is_set("SSH_CLIENT") || is_set("SSH_TTY");
    route.hidden |= is_set("TMUX") || is_set("STY") || is_set("ZELLIJ");
    return route;
}

bool route_has_ended(const Route *route) {
    return route->client && kill(route->client, 0) != 0 && errno == ESRCH;
}
