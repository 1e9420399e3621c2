#include "scene/material_names.h"

#include "core/words.h"
#include "scene/names.h"

#include <stdio.h>
#include <string.h>

#define SURFACE_TYPE_SHIFT 16
#define BLANK_GRAY 0.75F /* editors give a new material this or a lighter one */

const char *find_pod_material(const char *name, podfmt_face *face)
{
    for (const char *at = name; *at; at++)
        if ((at == name || at[-1] == '_') && read_pod_material(at, face))
            return at;
    return NULL;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return c >= 'a' && c <= 'z';
}

/* A run of letters, which a capital after a small one ends too: "StoneWall" has two. */
static struct word word_at(const char *text)
{
    int length = 0;
    while (is_small(text[length]) ||
           (is_capital(text[length]) && !(length && is_small(text[length - 1]))))
        length++;
    return (struct word){text, length};
}

/* The number that the text starts with, if it is one from 0 to 255; otherwise 0. */
static uint32_t byte_at(const char *text)
{
    uint32_t value = 0;
    for (; *text >= '0' && *text <= '9' && value <= UINT8_MAX; text++)
        value = 10 * value + (uint32_t)(*text - '0');
    return value <= UINT8_MAX ? value : 0;
}

struct surface surface_of_name(const char *name)
{
    uint32_t drawn = PODFMT_FACE_DRAWN, kind = 0, type = 0;
    bool by_slope = true;
    while (*name) {
        struct word word = word_at(name);
        name += word.length ? word.length : 1;
        /* The last word has the say: a "road wall" is a wall. */
        int index = word_index(word, "road,roads,wall,walls,scenery");
        if (index >= 0) {
            kind = (const uint32_t[]){PODFMT_FACE_ROAD, PODFMT_FACE_WALL, 0}[index / 2];
            by_slope = false;
        }
        if (word_is(word, "hidden"))
            drawn = 0;
        if (word_is(word, "surface"))
            type = byte_at(name);
    }
    return (struct surface){drawn | kind | type << SURFACE_TYPE_SHIFT, by_slope};
}

size_t length_without_ending(const char *name)
{
    const char *dot = strrchr(name, '.');
    size_t digits = dot ? strspn(dot + 1, "0123456789") : 0;
    return digits >= 3 && !dot[1 + digits] ? (size_t)(dot - name) : strlen(name);
}

uint32_t flags_of_material(const char *name)
{
    char bare[2 * NAME_SIZE];
    snprintf(bare, sizeof bare, "%s", name);
    bare[length_without_ending(bare)] = '\0';
    podfmt_face face;
    bool spelled = find_pod_material(bare, &face) && strstr(bare, "_flags");
    return spelled ? face.flags : surface_of_name(bare).flags;
}

bool stands_for(const podfmt_material *given, const char *name, const podfmt_material *own)
{
    const char *flags = strstr(name, "_flags");
    const float *rgb = given->color;
    bool blank = rgb[0] >= BLANK_GRAY && rgb[0] == rgb[1] && rgb[1] == rgb[2];
    return strcmp(name, own->name) == 0 ||
           (flags && !blank && own->image < 0 &&
            strncmp(name, own->name, (size_t)(flags - name) + strlen("_flags")) == 0);
}
