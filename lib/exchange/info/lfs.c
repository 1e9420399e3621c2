/* The files of Live for Speed. */
#include "core/vector.h"
#include "core/words.h"
#include "exchange/info/describe.h"
#include "exchange/text_set.h"

enum {
    LAYERS = 256
};

/* Counts the visible triangles with their mirrored copies, also into `by_layer`. */
static int64_t count_visible(struct place object, int64_t copies, int64_t *by_layer)
{
    const podfmt_vob_triangle *triangles;
    size_t count;
    int64_t total = 0;
    if (podfmt_get_vob_triangles(object.file, member(object, "triangles").path, &triangles, &count,
                                 NULL) != PODFMT_OK)
        return 0;
    for (size_t i = 0; i < count; i++) {
        if (triangles[i].lod != 0)
            continue;
        int64_t drawn = triangles[i].flags & PODFMT_VOB_MIRRORED ? 2 * copies : copies;
        by_layer[triangles[i].layer] += drawn;
        total += drawn;
    }
    return total;
}

static int64_t describe_objects(struct json_writer *w, struct place objects, int64_t *by_layer)
{
    static const char *const types[] = {"body", "brake caliper", "steering wheel", "part",
                                        "seat", "mudguard",      [10] = "mirror"};
    int64_t total = 0;
    json_open_list(w, "objects");
    for (size_t i = 0, count = count_at(objects); i < count; i++) {
        struct place object = item(objects, i);
        bool mirrored = i > 0 && (int_at(member(object, "flags")) & PODFMT_VOB_MIRRORED);
        int64_t triangles = count_visible(object, mirrored ? 2 : 1, by_layer);
        json_open_record(w, NULL);
        put_count(w, "index", i);
        put_fields(w, object, "name");
        put_name(w, "type", member(object, "type"), types, COUNT_OF(types));
        json_put_bool(w, "mirrored", mirrored);
        put_count(w, "points", count_at(member(object, "points")));
        json_put_int(w, "triangles", triangles);
        json_close(w);
        total += triangles;
    }
    json_close(w);
    return total;
}

static void get_text(struct place place, char text[PODFMT_TEXT_SIZE])
{
    if (podfmt_get_text(place.file, place.path, text, PODFMT_TEXT_SIZE, NULL))
        text[0] = '\0';
}

static void describe_layers(struct json_writer *w, struct place names, const int64_t *by_layer)
{
    json_open_list(w, "layers");
    for (size_t i = 0; i < LAYERS; i++) {
        char name[PODFMT_TEXT_SIZE];
        get_text(item(names, i), name);
        if (by_layer[i] == 0 && !name[0])
            continue;
        json_open_record(w, NULL);
        put_count(w, "index", i);
        json_put_text(w, "name", name);
        json_put_int(w, "triangles", by_layer[i]);
        json_close(w);
    }
    json_close(w);
}

static void describe_variants(struct json_writer *w, struct place names, const int64_t *by_layer)
{
    podfmt_layers layers = {0};
    podfmt_get_layers(names.file, NULL, &layers, NULL);
    json_open_list(w, "variants");
    for (uint32_t i = 0; i < layers.variant_count; i++) {
        int64_t triangles = 0;
        json_open_record(w, NULL);
        json_put_text(w, "name", layers.variants[i].name);
        json_open_list(w, "layers");
        for (size_t layer = 0; layer < 32; layer++)
            if (layers.variants[i].layers >> layer & 1) {
                put_value(w, NULL, item(names, layer));
                triangles += by_layer[layer];
            }
        json_close(w);
        json_put_int(w, "triangles", triangles);
        json_close(w);
    }
    json_close(w);
}

/* Objects name the same textures again and again, in any letter case. `spelled` has each as it
 * first came, with the value 1 if it takes the skin; `folded` has them in the same order. */
static void note_texture(struct place page, struct text_set *spelled, struct text_set *folded)
{
    char name[PODFMT_TEXT_SIZE], key[PODFMT_TEXT_SIZE];
    get_text(member(page, "name"), name);
    size_t size = strlen(name);
    for (size_t i = 0; i < size; i++)
        key[i] = small_letter(name[i]);
    const struct text_entry *entry = size ? text_set_add(folded, key, size) : NULL;
    if (!entry)
        return;
    size_t index = (size_t)(entry - folded->entries);
    if (index < spelled->count || text_set_add(spelled, name, size))
        spelled->entries[index].value |= int_at(member(page, "skin")) == 1;
}

static void describe_textures(struct json_writer *w, struct place objects)
{
    struct text_set spelled = {.job = w->out->job}, folded = spelled;
    for (size_t i = 0, count = count_at(objects); i < count; i++) {
        struct place pages = member(item(objects, i), "pages");
        for (size_t k = 0, page_count = count_at(pages); k < page_count; k++)
            note_texture(item(pages, k), &spelled, &folded);
    }
    json_open_list(w, "textures");
    for (uint32_t i = 0; i < spelled.count; i++) {
        json_open_record(w, NULL);
        json_put_text(w, "name", spelled.entries[i].text);
        json_put_bool(w, "skin", spelled.entries[i].value);
        json_close(w);
    }
    json_close(w);
}

int64_t describe_vob(struct json_writer *w, const podfmt_file *file)
{
    struct place objects = member(top(file), "objects");
    int64_t by_layer[LAYERS] = {0};
    put_fields(w, top(file), "revision");
    int64_t triangles = describe_objects(w, objects, by_layer);
    describe_layers(w, member(top(file), "layers"), by_layer);
    describe_variants(w, member(top(file), "layers"), by_layer);
    describe_textures(w, objects);
    return triangles;
}

int64_t describe_smx(struct json_writer *w, const podfmt_file *file)
{
    static const char *const resolutions[] = {"high", "low"};
    struct place objects = member(top(file), "objects");
    size_t count = count_at(objects), points = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        points += count_at(member(item(objects, i), "points"));
        triangles += count_at(member(item(objects, i), "triangles"));
    }
    put_fields(w, top(file), "name");
    put_name(w, "resolution", member(top(file), "resolution"), resolutions, COUNT_OF(resolutions));
    put_count(w, "objects", count);
    put_count(w, "points", points);
    put_count(w, "checkpoints", count_at(member(top(file), "checkpoints")));
    return (int64_t)triangles;
}

static double distance(const podfmt_pth_node *a, const podfmt_pth_node *b)
{
    return vec_distance(vec_of_fx(a->center), vec_of_fx(b->center));
}

int64_t describe_pth(struct json_writer *w, const podfmt_file *file)
{
    struct place path = top(file);
    const podfmt_pth_node *nodes;
    size_t count;
    if (podfmt_get_pth_nodes(file, "nodes", &nodes, &count, NULL) != PODFMT_OK)
        count = 0;
    double length = 0, longest = 0, gap = count ? distance(&nodes[count - 1], &nodes[0]) : 0;
    for (size_t i = 1; i < count; i++) {
        length += distance(&nodes[i - 1], &nodes[i]);
        longest = larger(distance(&nodes[i - 1], &nodes[i]), longest);
    }
    /* An LFSPTH file has no flags, so it is a loop if its ends meet. */
    bool loops =
        is_there(member(path, "flags")) ? int_at(member(path, "flags")) & 1 : gap < 1.5 * longest;
    put_fields(w, path, "magic revision");
    json_put_real(w, "length_meters", real_text(length + (loops ? gap : 0), 1));
    put_count(w, "nodes", count);
    put_count(w, "pit_nodes", count_at(member(path, "pit_nodes")));
    put_count(w, "second_pit_nodes", count_at(member(path, "second_pit_nodes")));
    put_fields(w, path, "finish_node");
    return NO_TRIANGLES;
}
