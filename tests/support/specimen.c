#include "support/specimen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

const struct specimen *specimen_list(size_t *count)
{
    static struct specimen all[128];
    static size_t found;
    *count = found;
    if (found)
        return all;
    for (podfmt_kind kind = 1; podfmt_kind_name(kind); kind++)
        for (int32_t rest = 0; rest < 10 * 4 * 4; rest++) {
            podfmt_layout layout = {kind, rest / 16, rest / 4 % 4, rest % 4};
            podfmt_file *file = podfmt_file_new(&layout, NULL, NULL);
            if (file)
                all[found++] = (struct specimen){layout, false};
            if (file && (kind == PODFMT_KIND_VOB || kind == PODFMT_KIND_PTH))
                all[found++] = (struct specimen){layout, true};
            podfmt_file_free(file);
        }
    *count = found;
    return all;
}

podfmt_options *specimen_options(const podfmt_layout *layout)
{
    static const char *const names[64] = {
        [PODFMT_KIND_PICTURES] = "A.IMG",
        [PODFMT_KIND_TRACK_LIST] = "CIRCUITS.BIN",
        [PODFMT_KIND_CAR_LIST] = "VOITURES.BIN",
        [PODFMT_KIND_SOUND_BANK] = "A.MEG",
    };
    char name[] = {
        'A', '.', 'B', layout->kind == PODFMT_KIND_CAR ? 'V' : 'L', (char)('0' + layout->version),
        0};
    podfmt_options *options = podfmt_options_new();
    podfmt_options_set_name(options, layout->version ? name : names[layout->kind]);
    return options;
}

uint32_t specimen_random(uint32_t *state)
{
    uint32_t bits = *state += 0x9E3779B9;
    bits = (bits ^ bits >> 16) * 0x85EBCA6B;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35;
    return bits ^ bits >> 16;
}

struct search {
    size_t index, count;
    struct specimen_member *member;
};

static int copy_member(void *user, const podfmt_field *field)
{
    struct search *search = user;
    if (search->count++ == search->index) {
        *search->member = (struct specimen_member){"", field->type, field->flags, field->size};
        snprintf(search->member->path, sizeof search->member->path, "%s", field->path);
    }
    return 0;
}

size_t specimen_member(const podfmt_file *file, const char *path, size_t index,
                       struct specimen_member *member)
{
    struct search search = {index, 0, member};
    podfmt_visit(file, path, PODFMT_VISIT_MEMBERS, copy_member, &search, NULL);
    return search.count;
}

/* Growing. A field that refuses its random value keeps the one that it has. */

struct growth {
    podfmt_file *file;
    uint32_t random;
    bool pages;
};

static uint32_t below(struct growth *growth, uint32_t limit)
{
    return specimen_random(&growth->random) % limit;
}

static bool ends_with(const char *path, const char *end)
{
    return strlen(path) >= strlen(end) && strcmp(path + strlen(path) - strlen(end), end) == 0;
}

static bool set_chosen_number(struct growth *growth, const char *path)
{
    static const struct {
        const char *end;
        int32_t first, count, step;
    } choices[] = {
        {"block_size", 64, 3, 4}, {"corner_count", 3, 2, 1}, {"param_size", 0, 2, 4},
        {"times_size", 0, 2, 72}, {".bits", 8, 2, 8},        {".next", -1, 2, 1},
        {".palette", -1, 2, 1},   {".flags", 1, 8, 0x101},   {".width", 1, 4, 1},
        {".height", 1, 4, 1},     {".lod", 0, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (ends_with(path, choices[i].end)) {
            int32_t step = (int32_t)below(growth, (uint32_t)choices[i].count) * choices[i].step;
            podfmt_set_int(growth->file, path, choices[i].first + step, NULL);
            return true;
        }
    return false;
}

/* Small numbers, so that most indexes are in range. */
static void grow_number(struct growth *growth, const char *path, uint32_t type)
{
    if (ends_with(path, "container.key") || strcmp(path, "revision") == 0 ||
        set_chosen_number(growth, path))
        return;
    double value = below(growth, strstr(path, "vertices[") || strstr(path, "points[") ? 4 : 2);
    if (type == PODFMT_TYPE_FX || type == PODFMT_TYPE_F32)
        value = below(growth, 8 * PODFMT_FX_ONE) / (double)PODFMT_FX_ONE - 4;
    else if (ends_with(path, "].type") && strstr(path, "channels["))
        value = below(growth, 8);
    else if (strstr(path, "uvs[") || strstr(path, "rgb[") || strstr(path, "bgra["))
        value = below(growth, 256);
    podfmt_set_real(growth->file, path, value, NULL);
}

static void grow_text(struct growth *growth, const char *path)
{
    static const struct {
        const char *within, *end, *words[4];
    } choices[] = {
        {"", "shading", {"FLAT", "GOURAUD", "TEXTURE", "TEXGOU"}},
        {"", "constraints_name", {"PLANS CONTRAINTES", ""}},
        {"clips[", "source", {"wrongway.ani", "a.ani"}},
        {"surface_animations[", "source", {"ANIME SECTEUR", "b"}},
        {"", "source", {"a", "b", "c", "NEANT"}},
        {"", "", {"", "ab", "caf\xC3\xA9", "\xE2\x82\xAC 5"}},
    };
    size_t i = 0;
    while (!strstr(path, choices[i].within) || !ends_with(path, choices[i].end))
        i++;
    podfmt_set_text(growth->file, path,
                    choices[i].words[below(growth, choices[i].words[3] ? 4 : 2)], NULL);
}

static void grow_bytes(struct growth *growth, const struct specimen_member *member)
{
    static const uint8_t depths[] = {1, 4, 8, 16, 24, 32};
    uint8_t bytes[512];
    size_t size = member->flags & PODFMT_FIELD_FIXED ? member->size : 80;
    if (size > sizeof bytes || ends_with(member->path, "tail"))
        return;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(below(growth, 8) ? below(growth, 256) : 0);
    if (ends_with(member->path, "bitmap")) {
        /* 3 x 2 pixels, with 2 colors. */
        uint8_t header[40] = {40, [4] = 3, [8] = 2, [12] = 1, [32] = 2};
        header[14] = depths[below(growth, sizeof depths)];
        memcpy(bytes, header, sizeof header);
    }
    podfmt_set_bytes(growth->file, member->path, bytes, size, NULL);
}

static size_t usual_length(struct growth *growth, const char *path)
{
    if (ends_with(path, "textures.pages"))
        return growth->pages && strcmp(path, "textures.pages") == 0;
    if (ends_with(path, "gaps") || ends_with(path, ".normals") || ends_with(path, ".brightness"))
        return 0;
    /* A car has 26 meshes, and a track six sets of lines. */
    if (strstr(path, "pieces[") || strstr(path, "shadows[") || strstr(path, "levels["))
        if (!strstr(path, "[0].pieces[0]") && !strstr(path, "levels[0]"))
            return 0;
    if (ends_with(path, "vertices") || ends_with(path, "points") || ends_with(path, "channels"))
        return 4;
    return strchr(path, '[') ? 1 : 2;
}

static void grow_members(struct growth *growth, const char *path);

static void grow(struct growth *growth, const struct specimen_member *member)
{
    const char *path = member->path;
    if (member->flags & PODFMT_FIELD_DERIVED)
        return;
    if (member->type <= PODFMT_TYPE_F32) {
        grow_number(growth, path, member->type);
    } else if (member->type <= PODFMT_TYPE_CHARS) {
        grow_text(growth, path);
    } else if (member->type == PODFMT_TYPE_BYTES) {
        grow_bytes(growth, member);
    } else {
        if (member->type == PODFMT_TYPE_LIST && member->size < 2 && !member->flags &&
            (member->size == 0 || strcmp(path, "objects") == 0))
            podfmt_insert(growth->file, path, member->size, usual_length(growth, path), NULL);
        grow_members(growth, path);
    }
}

/* A field may bring others, so the members are listed anew for each. */
static void grow_members(struct growth *growth, const char *path)
{
    static const int16_t pcm[] = {0, 12000, -32768, 32767, -5, 700};
    struct specimen_member member;
    for (size_t i = 0; i < specimen_member(growth->file, path, i, &member); i++)
        grow(growth, &member);
    if (strstr(path, "variants["))
        podfmt_set_sound(growth->file, path, pcm, COUNT_OF(pcm), NULL);
}

podfmt_file *specimen_grow(const struct specimen *specimen, uint32_t seed, bool pages)
{
    podfmt_file *file = podfmt_file_new(&specimen->layout, NULL, NULL);
    if (specimen->other_revision &&
        (specimen->layout.kind == PODFMT_KIND_VOB ? podfmt_set_int(file, "revision", 250, NULL)
                                                  : podfmt_set_text(file, "magic", "SRPATH", NULL)))
        abort();
    grow_members(&(struct growth){file, seed, pages}, "");
    return file;
}

static void fill_list(podfmt_file *file, const char *owner, size_t index, const char *list,
                      size_t count)
{
    char path[64];
    snprintf(path, sizeof path, "%s[%u].%s", owner, (unsigned)index, list);
    if (podfmt_insert(file, path, 0, count, NULL))
        abort();
}

podfmt_file *specimen_large(podfmt_kind kind, size_t scale)
{
    bool is_track = kind == PODFMT_KIND_TRACK;
    podfmt_layout layout = {kind, is_track ? 4 : 0, is_track ? PODFMT_RELEASE_RETAIL : 0, 0};
    podfmt_file *file = podfmt_file_new(&layout, NULL, NULL);
    const char *owner = is_track ? "sectors" : "objects";
    size_t count = (is_track ? 200 : 20) * scale;
    if (podfmt_insert(file, owner, !is_track, count, NULL))
        abort();
    for (size_t i = 0; i < count; i++) {
        fill_list(file, owner, i, is_track ? "mesh.vertices" : "points", is_track ? 50 : 400);
        fill_list(file, owner, i, is_track ? "mesh.faces" : "triangles", is_track ? 60 : 700);
    }
    return file;
}
