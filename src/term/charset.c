#include "drover/term/charset.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "drover/canvas/glyphs.h"

/* Unicode leaves the width of arrows and box lines open. Terminals set up for Chinese, Japanese or
 * Korean often make them two cells wide, whatever wcwidth says. */
static bool is_east_asian(const char *locale) {
    static const char *const languages[] = {"ja", "ko", "zh", "cmn", "hak", "lzh", "nan", "yue"};
    const size_t length = strcspn(locale, "_.@");
    for (int i = 0; i < LENGTH(languages); i++)
        if (strlen(languages[i]) == length && strncmp(locale, languages[i], length) == 0)
            return true;
    return false;
}

bool charset_is_unicode(void) {
    const char *locale = setlocale(LC_CTYPE, "");
    bool unicode = locale && !is_east_asian(locale) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    for (int octant = 0; octant < OCTANTS; octant++)
        unicode = unicode && wcwidth((wchar_t)glyph_arrow(octant)) == 1;
    setlocale(LC_CTYPE, "C");
    return unicode;
}
