/* docs/formats/track.md, "Animated surfaces" */
#include "pod/track.h"

static void walk_step(struct walker *w, void *record, const void *keys)
{
    struct animation_step *step = record;
    walk_fx(w, "time", &step->time);
    walk_reference(w, "key", PODFMT_TYPE_U32, &step->key, INTO(keys, "keys"));
}

static const struct item step_item = {walk_step, PACKED(struct animation_step)};

static void walk_morph(struct walker *w, void *record, const void *context)
{
    struct morph *morph = record;
    const struct track *track = walked_track(w);
    (void)context;
    walk_reference(w, "sector", PODFMT_TYPE_U32, &morph->sector, INTO(&track->sectors, "sectors"));
    walk_u32(w, "named_faces", &morph->named_faces);
    struct mesh_owner owner = {morph->named_faces != 0, .pages = &track->textures.pages};
    walk_list(w, "keys", &mesh_item, &morph->keys, &owner);
    walk_count(w, "steps", &morph->steps, 4);
    walk_fx(w, "duration", &morph->duration);
    walk_items(w, "steps", &step_item, &morph->steps, &morph->keys);
}

static void walk_flipbook_key(struct walker *w, void *record, const void *context)
{
    struct flipbook_key *key = record;
    (void)context;
    walk_reference(w, "page", PODFMT_TYPE_U32, &key->page,
                   INTO(&walked_track(w)->textures.pages, "pages"));
    walk_uvs(w, key->uvs);
    check_uvs(w, key->uvs, 3); /* a key for triangles has junk in the fourth */
}

static void walk_flipbook(struct walker *w, void *record, const void *context)
{
    static const struct item key_item = {walk_flipbook_key, PACKED(struct flipbook_key)};
    struct flipbook *flipbook = record;
    (void)context;
    walk_str(w, "source", &flipbook->source);
    walk_list(w, "keys", &key_item, &flipbook->keys, NULL);
    walk_fx(w, "duration", &flipbook->duration);
    walk_list(w, "steps", &step_item, &flipbook->steps, &flipbook->keys);
}

/* A sector's triangles and its quads are numbered apart. */
struct faces_of_a_shape {
    const struct list *faces;
    uint32_t corner_count;
    struct list counted;
};

/* A blank face is a triangle. */
static bool translate_faces(struct walker *w, const void *context, struct splice *splice)
{
    const struct faces_of_a_shape *shape = context;
    size_t end = splice->index + splice->removed;
    if (splice->list != shape->faces || !walk_spend(w, end))
        return false;
    splice->index = count_faces_of_shape(shape->faces, splice->index, shape->corner_count);
    splice->removed = count_faces_of_shape(shape->faces, end, shape->corner_count) - splice->index;
    splice->inserted = shape->corner_count == 3 ? splice->inserted : 0;
    return true;
}

struct use_face {
    uint32_t loop, corner_count, index;
};

/* The context is the sector's triangles and then its quads; NULL if nobody follows indexes. */
static void walk_use_face(struct walker *w, void *record, const void *shapes)
{
    struct use_face *face = record;
    walk_u32(w, "loop", &face->loop);
    walk_u32(w, "corner_count", &face->corner_count);
    walk_limits(w, "corner_count", face->corner_count, 3, 4);
    walk_u32(w, "index", &face->index);
    if (!shapes || face->corner_count - 3 > 1)
        return;
    const struct faces_of_a_shape *shape =
        (const struct faces_of_a_shape *)shapes + (face->corner_count - 3);
    walk_refers(w, "index", PODFMT_TYPE_U32, &face->index,
                INTO(&shape->counted,
                     face->corner_count == 3 ? "sector's triangles" : "sector's quads",
                     .translate = translate_faces, .context = shape));
}

static void walk_use_sector(struct walker *w, void *record, const void *context)
{
    static const struct item face_item = {walk_use_face, PACKED(struct use_face)};
    struct use_sector *sector = record;
    const struct list *sectors = &walked_track(w)->sectors;
    struct faces_of_a_shape shapes[2];
    (void)context;
    walk_reference(w, "index", PODFMT_TYPE_U32, &sector->index, INTO(sectors, "sectors"));
    bool follows = w->on_index && sector->index < sectors->count && sector->faces.count > 0;
    if (follows) {
        const struct list *faces =
            &((const struct sector *)sectors->items)[sector->index].mesh.faces;
        uint32_t triangles =
            walk_spend(w, faces->count) ? count_faces_of_shape(faces, faces->count, 3) : 0;
        shapes[0] = (struct faces_of_a_shape){faces, 3, {.count = triangles}};
        shapes[1] = (struct faces_of_a_shape){faces, 4, {.count = faces->count - triangles}};
    }
    walk_list(w, "faces", &face_item, &sector->faces, follows ? shapes : NULL);
}

static void walk_use(struct walker *w, void *record, const void *flipbooks)
{
    static const struct item sector_item = {walk_use_sector, sizeof(struct use_sector), .least = 8};
    struct use *use = record;
    walk_reference(w, "flipbook", PODFMT_TYPE_U32, &use->flipbook, INTO(flipbooks, "flipbooks"));
    walk_list(w, "sectors", &sector_item, &use->sectors, NULL);
}

static uint32_t rule_face_count(const struct rule_input *input)
{
    const struct list *uses = input->record;
    uint32_t total = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        const struct list *sectors = &((const struct use *)uses->items)[i].sectors;
        for (uint32_t j = 0; j < sectors->count; j++)
            total += ((const struct use_sector *)sectors->items)[j].faces.count;
    }
    return total;
}

static void walk_surface_animation(struct walker *w, void *record, const void *context)
{
    static const struct item morph_item = {walk_morph, sizeof(struct morph), .least = 20};
    static const struct item flipbook_item = {walk_flipbook, sizeof(struct flipbook), .least = 13};
    static const struct item use_item = {walk_use, sizeof(struct use), .least = 8};
    struct surface_animation *animation = record;
    (void)context;
    bool has_morphs =
        walk_keyword(w, "source", &animation->source, "ANIME SECTEUR", "morphs", PODFMT_TYPE_LIST);
    if (walk_when(w, has_morphs))
        walk_list(w, "morphs", &morph_item, &animation->morphs, NULL);
    if (walk_when(w, !has_morphs)) {
        walk_list(w, "flipbooks", &flipbook_item, &animation->flipbooks, NULL);
        walk_derived(w, "face_count", PODFMT_TYPE_U32, &animation->face_count, rule_face_count,
                     &animation->uses, NULL);
        walk_list(w, "uses", &use_item, &animation->uses, &animation->flipbooks);
    }
}

static uint64_t animations_in(uint32_t slots)
{
    return ((uint64_t)slots + 1) / 2;
}

static uint32_t rule_slots(const struct rule_input *input)
{
    uint32_t count = rule_length(input);
    return input->stored && animations_in(*input->stored) == count ? *input->stored : 2 * count;
}

void walk_surface_animations(struct walker *w, struct track *track)
{
    static const struct item animation_item = {walk_surface_animation,
                                               sizeof(struct surface_animation), .least = 13};
    struct list *animations = &track->surface_animations;
    struct derived *slots = &track->surface_animation_slots;
    walk_binding(w, "surface_animation_slots", PODFMT_TYPE_U32, slots, rule_slots, animations,
                 NULL);
    walk_count_is(w, "surface_animations", animations, animations_in(slots->stored));
    walk_items(w, "surface_animations", &animation_item, animations, NULL);
}
