#include "cli/recorded.h"

#include "cli/output.h"
#include "cli/path.h"

#include <stdlib.h>
#include <string.h>

/* No field has such a key, and all of them together can be too large to parse just for this. */
json_t *recorded(const struct disk_folder *disk, const char *key)
{
    const uint8_t *text;
    size_t size;
    if (podfmt_folder_get(disk->folder, MANIFEST_NAME, &text, &size, NULL))
        return NULL;
    char *quoted = format_text("\"%s\"", key);
    json_t *value = NULL;
    for (const char *at = (const char *)text; !value && (at = strstr(at, quoted));) {
        at += strlen(quoted);
        at += strspn(at, " \t\r\n");
        value = *at == ':' ? json_loads(at + 1, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    }
    free(quoted);
    return value;
}

void choose_other_versions(podfmt_options *options, const struct texts *paths)
{
    struct buffer names = {0};
    for (size_t i = 0; i < paths->count; i++) {
        append_bytes(&names, "/", i > 0);
        append_bytes(&names, base_name(paths->items[i]), strlen(base_name(paths->items[i])));
    }
    append_bytes(&names, "", 1);
    if (podfmt_options_choose(options, "other-versions", (const char *)names.data, NULL))
        must(NULL);
    free(names.data);
}
