/* The lines of an OBJ. */
#include "exchange/reading/obj.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINES_PER_REPORT = 1 << 16
};

struct parser {
    struct obj obj;
    struct lines lines;
    struct text_set groups; /* of the current object, each with its part */
    uint32_t object, part;  /* the current ones among the parts, plus 1 */
    const char *group_path;
    struct span group; /* becomes a part only if something is put into it */
    uint32_t material;
    uint32_t counts[ATTRIBUTE_COUNT];
};

static void refuse_line(struct parser *p, const char *fault, struct span word)
{
    model_damaged(p->obj.model, "line %" PRIu32 ": %s, not \"%.*s\"", p->lines.number, fault,
                  SPAN_SHOWN(word));
}

/* Parts */

static uint32_t add_part(struct parser *p, struct span name, const char *path)
{
    struct model *model = p->obj.model;
    const struct obj_part part = {.name = model_text(model, name.at, span_size(name)),
                                  .path = path,
                                  .elements.job = model->job};
    pool_push(&model->job->pool, &p->obj.parts, &part, sizeof part);
    return p->obj.parts.count;
}

static struct obj_part *part_at(const struct parser *p, uint32_t part)
{
    return model_ok(p->obj.model) ? (struct obj_part *)p->obj.parts.items + (part - 1) : NULL;
}

static void start_object(struct parser *p, struct span name)
{
    struct job *job = p->obj.model->job;
    job_free(job, p->groups.entries);
    job_free(job, p->groups.slots);
    p->groups = (struct text_set){.job = job};
    p->object = p->part = add_part(p, name, "");
    const struct obj_part *object = part_at(p, p->object);
    p->group_path = object ? path_below(p->obj.model, "", object->name) : "";
}

static void start_group(struct parser *p, struct span name)
{
    p->group = name;
    p->part = span_size(name) ? 0 : p->object;
}

static struct obj_part *current_part(struct parser *p)
{
    if (p->part)
        return part_at(p, p->part);
    struct text_entry *group = text_set_add(&p->groups, p->group.at, span_size(p->group));
    if (group && !group->value)
        group->value = add_part(p, p->group, p->group_path);
    p->part = group ? group->value : 0;
    return part_at(p, p->part);
}

/* Vertices */

static bool ends_line(struct span word)
{
    return !span_size(word) || *word.at == '#';
}

static void store(struct parser *p, enum attribute attribute, uint32_t index, const double *numbers)
{
    float *to = mesh_attribute(&p->obj.given, attribute, index, 1);
    for (size_t i = 0; to && i < (attribute == UVS ? 2 : 3); i++)
        to[i] = (float)numbers[i];
    p->counts[attribute] = index + 1;
}

/* After a position may come its weight, or a color, or a color and its alpha. */
static void read_vertex(struct parser *p, enum attribute attribute, struct span rest)
{
    struct span after = rest;
    double numbers[7] = {0};
    size_t count = 0;
    while (count < COUNT_OF(numbers) && take_number(&after, &numbers[count]))
        count++;
    if (count < (attribute == UVS ? 1 : 3) || (count < 3 && !ends_line(take_word(&after)))) {
        refuse_line(p, attribute == UVS ? "expected u and v" : "expected x, y and z",
                    span_trimmed(rest));
        return;
    }
    uint32_t index = p->counts[attribute];
    for (size_t i = 0; attribute == POSITIONS && count == 4 && numbers[3] != 0 && i < 3; i++)
        numbers[i] /= numbers[3];
    store(p, attribute, index, numbers);
    if (attribute == POSITIONS && count >= 6)
        store(p, COLORS, index, numbers + 3);
}

/* Faces and lines */

/* Takes an index and the slash after it. A negative one counts back from the last so far. */
static bool take_index(struct span *word, uint32_t count, uint32_t *index)
{
    bool back = word->at < word->end && *word->at == '-';
    uint64_t value = 0;
    word->at += back || (word->at < word->end && *word->at == '+');
    for (; word->at < word->end && *word->at != '/'; word->at++) {
        if (*word->at < '0' || *word->at > '9' || value > UINT32_MAX / 16)
            return false;
        value = 10 * value + (uint64_t)(*word->at - '0');
    }
    word->at += word->at < word->end;
    *index = (uint32_t)(back ? count + 1 - value : value);
    return !back || (value >= 1 && value <= count);
}

static bool read_corner(const struct parser *p, struct span word, struct obj_corner *corner)
{
    return take_index(&word, p->counts[POSITIONS], &corner->position) && corner->position &&
           take_index(&word, p->counts[UVS], &corner->uv) &&
           take_index(&word, p->counts[NORMALS], &corner->normal) && !span_size(word);
}

static void read_element(struct parser *p, bool is_line, struct span rest)
{
    struct obj_part *part = current_part(p);
    if (!part)
        return;
    struct obj_element element = {.material = p->material, .line_number = p->lines.number};
    size_t start = part->elements.size;
    buffer_add(&part->elements, &element, sizeof element);
    for (struct span word; model_ok(p->obj.model) && !ends_line(word = take_word(&rest));) {
        struct obj_corner *corner = (void *)buffer_grow(&part->elements, sizeof *corner);
        if (corner && !read_corner(p, word, corner))
            refuse_line(p, "expected the number of a vertex that is there", word);
        element.corner_count++;
    }
    element.is_line = is_line || element.corner_count < 3;
    part->has_points |= element.corner_count == 1;
    if (model_ok(p->obj.model))
        memcpy(part->elements.data + start, &element, sizeof element);
}

static void read_statement(struct parser *p, struct span rest)
{
    struct span keyword = take_word(&rest);
    if (span_is(keyword, "v")) {
        read_vertex(p, POSITIONS, rest);
    } else if (span_is(keyword, "f") || span_is(keyword, "l")) {
        read_element(p, span_is(keyword, "l"), rest);
    } else if (span_is(keyword, "vt")) {
        read_vertex(p, UVS, rest);
    } else if (span_is(keyword, "vn")) {
        read_vertex(p, NORMALS, rest);
    } else if (span_is(keyword, "o")) {
        start_object(p, span_trimmed(rest));
    } else if (span_is(keyword, "g")) {
        start_group(p, span_trimmed(rest));
    } else if (span_is(keyword, "usemtl")) {
        p->material = mtl_number(&p->obj.mtl, span_trimmed(rest)) + 1;
    } else if (span_is(keyword, "mtllib")) {
        mtl_read_libraries(&p->obj.mtl, rest);
    } else if (span_is(keyword, "p")) {
        struct obj_part *part = current_part(p);
        if (part)
            part->has_points = true;
    } else if (span_is(keyword, "curv") || span_is(keyword, "surf")) {
        model_notice(p->obj.model, ODD_CURVES,
                     "the curve or surface of line %" PRIu32
                     " is left out; convert it to a mesh first",
                     p->lines.number);
    }
}

void read_obj(struct model *model, const uint8_t *data, size_t size)
{
    const struct text_set empty = {.job = model->job};
    struct parser p = {
        .obj = {.model = model, .mtl = {.model = model, .names = empty, .libraries = empty}},
        .groups = empty,
        .group_path = ""};
    mesh_start(&p.obj.given, model);
    if (!lines_start(&p.lines, data, size))
        model_fail(model, PODFMT_ERROR_UNKNOWN, "this is not UTF-8 text, as an OBJ file is");
    p.lines.continued = true;
    p.group = (struct span){p.lines.rest.at, p.lines.rest.at};
    for (struct span line; model_ok(model) && take_line(&p.lines, &line);) {
        read_statement(&p, line);
        if (p.lines.number % LINES_PER_REPORT == 0)
            model_progress(model, 0.8 * (1 - (double)span_size(p.lines.rest) / (double)size));
    }
    if (p.counts[COLORS])
        mesh_attribute(&p.obj.given, COLORS, p.counts[POSITIONS], 0);
    obj_place_parts(&p.obj);
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        buffer_free(&p.obj.given.attributes[i]);
}
