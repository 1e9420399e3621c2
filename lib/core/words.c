#include "core/words.h"

#include <string.h>

size_t text_next(const char *text, size_t size, uint32_t *code_point)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = (uint8_t)text[0];
    if (code < 0x80) {
        *code_point = code;
        return 1;
    }
    size_t length = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
    if (code < 0xC0 || code > 0xF4 || length > size)
        return 0;
    code &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3F);
    }
    *code_point = code;
    return code < lowest[length] || code > 0x10FFFF || code >> 11 == 0xD800 >> 11 ? 0 : length;
}

bool same_in_any_case(const char *a, const char *b, size_t size)
{
    for (size_t i = 0; i < size && (a[i] || b[i]); i++)
        if (small_letter(a[i]) != small_letter(b[i]))
            return false;
    return true;
}

struct word next_word(const char **list)
{
    const char *start = *list + strspn(*list, " "), *end = start + strcspn(start, ",");
    *list = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    return (struct word){start, (int)(end - start)};
}

bool word_is(struct word word, const char *name)
{
    return same_in_any_case(word.start, name, (size_t)word.length) && !name[word.length];
}

int word_index(struct word word, const char *list)
{
    for (int index = 0; list; index++) {
        struct word known = next_word(&list);
        if (known.length == word.length &&
            same_in_any_case(known.start, word.start, (size_t)word.length))
            return index;
    }
    return -1;
}
