/* A model's nodes on their way into the file, one by one. */
#include "exchange/export/model.h"

enum {
    NAMES_SHOWN = 10
};

/* Stretching a whole car has the same to say of each node, and so has a model of another car. */
struct remark {
    podfmt_status code;
    const char *names; /* of the first few nodes */
    uint32_t count;
};

struct applying {
    const struct model *model;
    podfmt_file *file;
    struct text_set *shared;
    const podfmt_material *materials;
    size_t material_count;
    bool all_sets, rebuilds;
    const char *node;
    struct text_set said; /* what follows the node's name */
    struct list remarks;  /* one for each of those */
    uint32_t changed_layers;
};

static void gather(struct applying *a, const podfmt_error *error, const char *advice)
{
    struct job *job = &a->model->e->job;
    size_t skipped = strlen(a->node);
    if (strncmp(error->message, a->node, skipped) != 0)
        skipped = strcspn(error->message, " ");
    const char *text = job_text(job, "%s%s", error->message + skipped, advice);
    const struct text_entry *entry = text_set_add(&a->said, text, strlen(text));
    if (a->said.count > a->remarks.count)
        pool_push(&job->pool, &a->remarks, &(struct remark){error->code, "", 0},
                  sizeof(struct remark));
    if (!job_ok(job))
        return;
    struct remark *remark = (struct remark *)a->remarks.items + (entry - a->said.entries);
    if (remark->count++ < NAMES_SHOWN)
        remark->names =
            job_text(job, "%s%s%.60s", remark->names, remark->count > 1 ? ", " : "", a->node);
}

static int take_warning(void *user, const podfmt_error *warning)
{
    struct applying *a = user;
    if (!a->rebuilds || !strstr(warning->message, "; --rebuild builds them anew"))
        gather(a, warning,
               strcmp(warning->path, "body_sets") == 0 ? "; --all-sets gives them the new one"
                                                       : "");
    return !job_ok(&a->model->e->job);
}

/* Warnings are of what was applied, so after a refusal only those are said. */
static void say_remarks(const struct applying *a, bool errors)
{
    struct job *job = &a->model->e->job;
    for (uint32_t i = 0; i < a->remarks.count; i++) {
        const struct remark *remark = (const struct remark *)a->remarks.items + i;
        const char *more =
            remark->count > NAMES_SHOWN
                ? job_text(job, " and %u more", (unsigned)remark->count - NAMES_SHOWN)
                : "";
        const char *text =
            job_text(job, "%s: %s%s%s%s", a->model->name, remark->count > 1 ? "each of " : "",
                     remark->names, more, a->said.entries[i].text);
        if (errors && remark->code)
            job_refuse(job, remark->code, "%s", text);
        else if (!errors)
            voice_warn(&job->voice, "%s", text);
    }
}

enum history {
    AS_EXPORTED,
    CHANGED_IN_JSON, /* and also in the model, unless the library finds that both agree */
    LEFT_TO_JSON
};

/* file.json may have changed or added a node too, so that the scene is not what was exported. */
static enum history history_of(const struct applying *a, const podfmt_node *old,
                               const podfmt_node *node)
{
    struct exported *e = a->model->e;
    if (!old || !has_trait(e, PODFMT_TRAIT_CAR))
        return AS_EXPORTED;
    size_t count;
    uint32_t now = node_checksum(old, podfmt_scene_materials(a->model->exported, &count));
    const char *key = source_key(e, a->model->set, old->name);
    if (source_is(e, key, now))
        return AS_EXPORTED;
    if (source_is(e, key, node_checksum(node, a->materials)))
        return LEFT_TO_JSON;
    if (!source_changed(e, key, now))
        return node->triangle_count ? AS_EXPORTED : LEFT_TO_JSON;
    return CHANGED_IN_JSON;
}

/* The body sets share the wheels, and with --all-sets the pieces too. */
static bool agrees_with_other_sets(struct applying *a, const podfmt_node *old,
                                   const podfmt_node *node)
{
    if (!old || (old->role != PODFMT_ROLE_WHEEL && !a->all_sets))
        return true;
    uint32_t sum = node_checksum(node, a->materials), known = a->shared->count;
    struct text_entry *before = text_set_add(a->shared, old->name, strlen(old->name));
    if (before && a->shared->count > known)
        before->value = sum;
    return !before || before->value == sum ||
           job_refuse(&a->model->e->job, PODFMT_ERROR_VALUE,
                      "%s: %s is changed in two places, here and in the model of another body set",
                      a->model->name, old->name);
}

static bool take_failure(struct applying *a, const podfmt_error *error)
{
    struct exported *e = a->model->e;
    if (error->code != PODFMT_ERROR_VALUE && error->code != PODFMT_ERROR_PATH)
        return job_blame(&e->job, a->model->name, error);
    if (has_trait(e, PODFMT_TRAIT_CAR))
        gather(a, error, "");
    else
        job_refuse(&e->job, error->code,
                   "%s: %s differs from the path, whose geometry is edited through " MANIFEST_NAME
                   " only",
                   a->model->name, a->node);
    return false;
}

static void note_change(struct applying *a, const podfmt_node *old, const podfmt_node *node)
{
    struct exported *e = a->model->e;
    const char *slash = strrchr(a->model->name, '/'), *file = slash ? slash + 1 : a->model->name;
    int32_t layer = old ? old->layer : node->layer;
    a->changed_layers |= layer >= 0 && layer < 32 ? 1U << layer : 0;
    if (node->triangle_count == 0)
        note_applied(e, job_text(&e->job, "%s: %s is gone, and was removed", file, node->name));
    else
        note_applied(e, job_text(&e->job, "%s: %s %s, %u triangle%s", file, node->name,
                                 old ? "changed" : "is new", (unsigned)node->triangle_count,
                                 plural(node->triangle_count)));
}

static bool apply_node(struct applying *a, podfmt_node node)
{
    const struct model *model = a->model;
    const podfmt_node *old = own_node(model, node.name, strlen(node.name));
    enum history history = history_of(a, old, &node);
    if (history == LEFT_TO_JSON)
        return true;

    /* A new object goes into the first layer that was exported. */
    uint32_t layers = model->e->manifest.layers;
    for (node.layer = 0; layers && !(layers >> node.layer & 1);)
        node.layer++;
    podfmt_error error;
    int32_t changed;
    a->node = node.name;
    if (podfmt_set_node(a->file, model->exported, &node, a->materials, a->material_count,
                        a->all_sets ? PODFMT_SET_ALL_SETS : 0, take_warning, a, &changed, &error))
        return take_failure(a, &error);
    if (!changed)
        return true;
    if (history == CHANGED_IN_JSON)
        return changed_twice(model->e, model->name, node.name);
    note_change(a, old, &node);
    return agrees_with_other_sets(a, old, &node);
}

static void warn_of_variants(const struct applying *a)
{
    struct job *job = &a->model->e->job;
    uint32_t exported = a->model->e->manifest.layers;
    podfmt_layers layers;
    if (!exported || podfmt_get_layers(a->file, NULL, &layers, NULL))
        return;
    const char *names = "";
    for (uint32_t i = 0; i < layers.variant_count; i++)
        if (layers.variants[i].layers & a->changed_layers && layers.variants[i].layers & ~exported)
            names = job_text(job, "%s%s%s", names, *names ? ", " : "", layers.variants[i].name);
    if (*names)
        voice_warn(
            &job->voice,
            "%s: a changed layer is shared with %s, which was not exported, and changes there too",
            a->model->name, names);
}

void apply_nodes(const struct model *model, podfmt_file *file, struct text_set *shared)
{
    struct job *job = &model->e->job;
    struct text_set names = {.job = job};
    struct applying a = {.model = model,
                         .file = file,
                         .shared = shared,
                         .all_sets = job_switch(job, "all-sets"),
                         .rebuilds = job_switch(job, "rebuild"),
                         .said.job = job};
    a.materials = take_materials(model, &a.material_count);
    const podfmt_node *nodes = gather_nodes(model, &names);
    if (!nodes)
        return;
    bool ok = names.count ||
              job_refuse(job, PODFMT_ERROR_VALUE, "%s: the model has no mesh", model->name);
    /* A car goes on after a failure, so that one run names every node that is wrong. */
    for (uint32_t i = 0;
         i < names.count && job_ok(job) && (ok || has_trait(model->e, PODFMT_TRAIT_CAR)); i++)
        ok &= apply_node(&a, nodes[i]);
    size_t count;
    const podfmt_node *own = podfmt_scene_nodes(model->exported, &count);
    for (size_t i = 0; i < count && ok && job_ok(job); i++)
        if (!is_marker(&own[i]) && !text_set_find(&names, own[i].name, strlen(own[i].name)))
            ok = apply_node(&a, (podfmt_node){.name = own[i].name});
    say_remarks(&a, !ok);
    if (ok && job_ok(job)) {
        warn_of_textures(model, a.materials);
        warn_of_variants(&a);
    }
}
