#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/random.h"
#include "support/check.h"
#include "support/shell.h"
#include "support/typist.h"

/* A reader on a clock of its own, and what has come out of it, in words. */
typedef struct {
    const InputReader *reader;
    double now;
    char said[1024];
} Listener;

static void describe_key(const Event *event, char *out, size_t size) {
    static const char *const named[] = {"left", "right", "up",   "down", "home",
                                        "end",  "pgup",  "pgdn", "del",  "other"};
    const int key = event->key & ~(INPUT_SHIFT | INPUT_CONTROL | INPUT_ALT);
    char name[16], text[UTF8_MAX + 2] = "";
    if (key >= INPUT_LEFT)
        snprintf(name, sizeof name, "%s", named[key - INPUT_LEFT]);
    else
        snprintf(name, sizeof name, key > ' ' && key < INPUT_BACKSPACE ? "%c" : "#%d", key);
    if (event->character && event->character != (uint32_t)key) {
        *text = '=';
        utf8_put(text + 1, event->character);
    }
    snprintf(out, size, "%s%s%s%s%s%s", event->key & INPUT_ALT ? "A-" : "",
             event->key & INPUT_CONTROL ? "C-" : "", event->key & INPUT_SHIFT ? "S-" : "",
             event->kind == EVENT_PASTE ? "paste" : name, text,
             event->kind == EVENT_KEY_UP ? "^"
             : event->held               ? "+"
                                         : "");
}

static void describe(const InputItem *item, char *out, size_t size) {
    static const char *const kinds[] = {"",   "move", "press", "release",
                                        "in", "out",  "right", "middle"};
    const Event *event = &item->event;
    if (item->is_answer)
        snprintf(out, size, "at:%d,%d", event->column, event->row);
    else if (event->kind == EVENT_KEY || event->kind >= EVENT_KEY_UP)
        describe_key(event, out, size);
    else
        snprintf(out, size, "%s:%d,%d%s", kinds[event->kind], event->column, event->row,
                 event->held ? "+" : "");
}

static void hear_then_wait(Listener *listener, const char *bytes, double seconds) {
    typist_send(bytes, (int)strlen(bytes), listener->now);
    for (int i = 0; i < listener->reader->count; i++) {
        char *end = strchr(listener->said, '\0');
        if (end > listener->said) *end++ = ' ';
        describe(&listener->reader->items[i], end,
                 sizeof listener->said - (size_t)(end - listener->said));
    }
    listener->now += seconds;
}

static const struct {
    const char *bytes, *meaning;
} cases[] = {
    {"q?\t\r\n\b\177", "q ? #9 #13 #13 #127 #127"},
    {"\033[A\033[B\033[C\033[D", "up down right left"},
    {"\033OA\033OB\033OC\033OD\033OM", "up down right left #13"},
    {"\033[1;2A\033[1;6D\033[1;5C\033O2B", "S-up C-S-left C-right S-down"},
    {"\033[a\033[d\033Oc", "S-up S-left C-right"},
    {"\033[3;5~\033[3^\033[1;3D\033[1;7C\033[3;3~\033[1;5H",
     "C-del C-del A-left A-C-right A-del home"},
    {"\033\177\033\b\033b\033D\033\r\033é.", "A-#127 A-#127 A-b A-D A-#13 A-other ."},
    {"\033[H\033OF\033[1~\033[4~\033[7~\033[8~", "home end home end home end"},
    {"\033[5~\033[6;2~\033[5$q\033[6^", "pgup pgdn pgup q pgdn"},
    {"\033OP\033[15~\033[[A\033[[E\033[Z\033[113;3u", "other other other other other A-q"},
    {"é→x\351y\032", "other=é other=→ x other=\xef\xbf\xbd y #26"},
    {"\033[3~й😀", "del other=й other=😀"},
    {"\033[1;2R\033[1;5R", "at:1,0 at:4,0"},
    {"\033[<35;300;120M", "move:299,119"},
    {"\033[<0;5;6M\033[<32;6;6M\033[<0;6;6m", "press:4,5+ move:5,5+ release:5,5"},
    {"\033[<0;5;6M\033[<35;6;6M", "press:4,5+ move:5,5"},
    {"\033[<2;1;1M\033[<34;2;1M\033[<2;2;1m", "right:0,0 move:1,0 move:1,0"},
    {"\033[<1;1;1M\033[<1;1;1m", "middle:0,0 move:0,0"},
    {"\033[<64;2;3M\033[<65;2;3M\033[<66;2;3M\033[<128;2;3M", "in:1,2 out:1,2"},
    {"\033[<16;2;3M\033[<35;0;99999999999M", "press:1,2+ move:0,99998"},
    {"\033[M q!\033[M@r!\033[M#r!\033[M`\377!", "press:80,0+ move:81,0+ release:81,0 in:222,0"},
    {"\033[67;250;9M\033[32;1;1M\033[35;1;1M", "move:249,8 press:0,0+ release:0,0"},
    {"\033[12;40R\033[?62;4;9;22c", "at:39,11"},
    {"\033[I\033[O\033[0n\033[>1;95;0c\033[?2026;2$y\033[8;24;80t\033[2 qx", "x"},
    {"\033]11;rgb:q/r/s\a1\033P>|quit\033\\2\033_Gq\033\\3", "1 2 3"},
    {"\033[200~q\003r\033\033[201~x", "paste=q paste=r x"},
    {"\033[200~é\r\t\033[201~\r", "paste=é paste=\n paste=\t #13"},
    {"\033[12\033[Aq", "up q"},

    /* The kitty protocol: without releases until the terminal says that it has granted them. */
    {"\033[?1u\033[A\033[27u\033[99;5u\033[122;133u\033[13u\033[127u", "up #27 #3 #26 #13 #127"},
    {"\033[?31u\033[A\033[1;1:2A\033[1;129C\033[1;1:3A\033[1;1:3C", "up+ up+ right+ up^ right^"},
    {"\033[?31u\033[A\033[104;;104u\033[O\033[1;1:3A\033[I", "up+ h+ up^ h^"},
    {"\033[?31u\033[104;;104u\033[57441;2u\033[104:72;2:2;72u\033[104;1:3u", "h+ h^ H+ H^"},
    {"\033[?31u\033[122;5u\033[?31u\033[122;5:3u", "#26"},
    {"\033[104;65;72u\033[104:72;66;104u\033[47:63;2;63u\033[47:63;2u", "h=H H=h ? ?"},
    {"\033[1081::113;;1081u\033[1089::99;5u\033[1102:1070:46;2;1070u", "q=й #3 >=Ю"},
    {"\033[127;3u\033[98;3u\033[100:68;4u\033[27;3u\033[1080::98;3u", "A-#127 A-b A-D A-other A-b"},
    {"\033[?31u\033[1;5D\033[1;5:3D\033[1;133C\033[3;133~", "C-left+ C-left^ C-right+ C-del+"},
    {"\033[97::113;;97u\033[233::50;;233u\033[0;;233u", "a 2=é other=é"},
    {"\033[57399;129;48u\033[57414u\033[57417u\033[3;129~\033[57376u", "0 #13 left del other"},
};

TEST(input_means_the_same_under_every_entry) {
    static const char *const entries[] = {"xterm-256color", "screen", "linux", "rxvt", "vt100"};
    for (int entry = 0; entry < LENGTH(entries); entry++) {
        for (int i = 0; i < LENGTH(cases); i++) {
            Listener listener = {.reader = typist_start(entries[entry])};
            hear_then_wait(&listener, cases[i].bytes, 1);
            CHECK_TEXT(listener.said, cases[i].meaning);
        }
    }
}

TEST(keys_that_only_the_entry_knows_are_decoded) {
    Listener listener = {.reader = typist_start("vt52")};
    hear_then_wait(&listener, "\033A\033D", 1);
    CHECK_TEXT(listener.said, "up left");
}

/* An ESC keeps the byte after it, which curses would have waited for. */
TEST(input_means_the_same_a_byte_at_a_time) {
    for (int i = 0; i < LENGTH(cases); i++) {
        Listener listener = {.reader = typist_start("xterm-256color")};
        for (const char *at = cases[i].bytes; *at; at += 1 + (*at == '\033'))
            hear_then_wait(&listener, (char[]){*at, *at == '\033' ? at[1] : '\0', '\0'}, 0.02);
        CHECK_TEXT(listener.said, cases[i].meaning);
    }
}

TEST(a_stall_within_a_report_makes_no_command) {
    static const char *const reports[][2] = {{"\033[<0;15;6m", "release:14,5"},
                                             {"\033[12;40R", "at:39,11"},
                                             {"\033[MCr1", "move:81,16"},
                                             {"\033OA", "up"}};
    for (int i = 0; i < LENGTH(reports); i++) {
        for (int cut = 1; reports[i][0][cut]; cut++) {
            Listener listener = {.reader = typist_start("xterm-256color")};
            char head[16], expected[32];
            snprintf(head, sizeof head, "%.*s", cut, reports[i][0]);
            snprintf(expected, sizeof expected, "%s%s", cut == 1 ? "#27 " : "", reports[i][1]);
            hear_then_wait(&listener, head, 30);
            hear_then_wait(&listener, reports[i][0] + cut, 1);
            CHECK_TEXT(listener.said, expected);
        }
    }
}

TEST(escape_is_prompt_and_costs_no_key) {
    Listener listener = {.reader = typist_start("xterm-256color")};
    hear_then_wait(&listener, "\033", 0.05);
    CHECK_TEXT(listener.said, "#27");
    hear_then_wait(&listener, "q\033\033", 1);
    hear_then_wait(&listener, "[", 0.05);
    hear_then_wait(&listener, "A", 0);
    CHECK_TEXT(listener.said, "#27 q #27 #27 [ A");
}

TEST(alt_and_a_key_is_not_that_key) {
    Listener listener = {.reader = typist_start("xterm-256color")};
    hear_then_wait(&listener, "\033q\033r\033(B\033\033[D\033\033Od", 1); /* as rxvt has arrows */
    CHECK_TEXT(listener.said, "A-q A-r other A-left A-C-left");
}

TEST(alt_with_what_opens_a_sequence_costs_no_later_key) {
    static const char *const keys[][2] = {{"q", "q"},       {"m", "m"},   {" ", "#32"}, {"?", "?"},
                                          {"4", "4"},       {"[", "["},   {"<", "<"},   {"H", "H"},
                                          {"\033[A", "up"}, {"hj", "h j"}};
    for (const char *opener = "[O]P_^XN#(*"; *opener; opener++) {
        for (int i = 0; i < LENGTH(keys); i++) {
            Listener listener = {.reader = typist_start("xterm-256color")};
            hear_then_wait(&listener, (char[]){'\033', *opener, '\0'}, 0.2);
            hear_then_wait(&listener, keys[i][0], 0);
            CHECK_TEXT(listener.said, keys[i][1]);
        }
    }
}

TEST(a_bracket_soon_after_escape_is_a_key) {
    Listener listener = {.reader = typist_start("xterm-256color")};
    for (const char *key = "\033[\033]q"; *key; key++)
        hear_then_wait(&listener, (char[]){*key, '\0'}, 0.2);
    CHECK_TEXT(listener.said, "#27 [ #27 ] q");
}

TEST(what_is_never_closed_does_not_lock_the_keyboard) {
    static const char *const openings[] = {"\033[", "\033]", "\033P", "\033[M", "\033[200~"};
    for (int i = 0; i < LENGTH(openings); i++) {
        Listener listener = {.reader = typist_start("xterm-256color")};
        hear_then_wait(&listener, openings[i], 3);
        hear_then_wait(&listener, "q", 0);
        CHECK_TEXT(listener.said, "q");
    }
}

TEST(keys_that_arrive_together_are_keys_where_pastes_are_marked) {
    unsetenv("STY");
    Listener listener = {.reader = typist_start("xterm-256color")};
    hear_then_wait(&listener, "hjklyubnxzq", 0);
    CHECK_TEXT(listener.said, "h j k l y u b n x z q");
}

TEST(an_unmarked_paste_is_found_but_bunched_keys_are_not) {
    Listener listener = {.reader = typist_start("linux")};
    hear_then_wait(&listener, "the quick \033[2;2Rbrown", 0.01);
    hear_then_wait(&listener, " quit\r", 1);
    CHECK_EQUAL(count_of(listener.said, "paste="), 21);
    CHECK_CONTAINS(listener.said, "at:1,1");
    listener.said[0] = '\0';
    hear_then_wait(&listener, "hjklyuq", 0);
    CHECK_TEXT(listener.said, "h j k l y u q");
}

TEST(the_reader_recovers_from_any_bytes) {
    static const char likely[] = "\033\033\033[[O<;;0129Mm~R]P$";
    Random random = {7};
    Listener listener = {.reader = typist_start("xterm-256color")};
    for (int trial = 0; trial < 3000; trial++) {
        char bytes[20];
        for (int i = 0; i < LENGTH(bytes); i++) {
            const int pick = random_below(&random, LENGTH(likely));
            bytes[i] = (char)(likely[pick] ? likely[pick] : random_below(&random, 256));
        }
        typist_send(bytes, LENGTH(bytes), listener.now);
        listener.now += 3;
        typist_send("q", 1, listener.now);
        CHECK_BETWEEN(listener.reader->count, 1, 2); /* half a character may have been waiting */
        CHECK_EQUAL(listener.reader->items[listener.reader->count - 1].event.key, 'q');
    }
}
