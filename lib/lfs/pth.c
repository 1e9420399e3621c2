#include "lfs/pth.h"

#include "core/probe.h"
#include "formats.h"
#include "view_ids.h"

bool pth_is_srpath(const struct pth *pth)
{
    return memcmp(pth->magic, "SRPATH", sizeof pth->magic) == 0;
}

static void walk_old_node(struct walker *w, void *record, const void *context)
{
    podfmt_pth_node *node = record;
    (void)context;
    walk_vec3(w, "center", &node->center);
    walk_words(w, "direction", &f32_item, node->direction, 3);
    walk_f32(w, "outer_left", &node->outer_left);
    walk_f32(w, "outer_right", &node->outer_right);
    walk_f32(w, "road_left", &node->road_left);
    walk_f32(w, "road_right", &node->road_right);
}

static void walk_node(struct walker *w, void *record, const void *context)
{
    podfmt_pth_node *node = record;
    walk_u8(w, "flags", &node->flags);
    walk_bytes(w, "reserved_01", node->reserved_01, sizeof node->reserved_01);
    walk_old_node(w, node, context);
}

#define INTO_NODES(pth) INTO(&(pth)->nodes, "nodes", .may_be_none = true)

/* A path without nodes has no finish. */
static void walk_finish_node(struct walker *w, struct pth *pth)
{
    walk_i32(w, "finish_node", &pth->finish_node);
    if (pth->nodes.count > 0 || pth->finish_node != 0)
        walk_refers(w, "finish_node", PODFMT_TYPE_I32, &pth->finish_node, INTO_NODES(pth));
}

static void walk_lfspth(struct walker *w, struct pth *pth)
{
    static const struct item node_item = {walk_old_node, sizeof(podfmt_pth_node), 40,
                                          .view = VIEW_PTH_NODES};
    walk_count(w, "nodes", &pth->nodes, 4);
    walk_finish_node(w, pth);
    walk_items(w, "nodes", &node_item, &pth->nodes, NULL);
}

static void walk_srpath(struct walker *w, struct pth *pth)
{
    static const struct item node_item = {walk_node, PACKED(podfmt_pth_node),
                                          .view = VIEW_PTH_NODES};
    walk_u32(w, "flags", &pth->flags);
    walk_u8(w, "minor_revision", &pth->minor_revision);
    walk_bytes(w, "reserved_0d", pth->reserved_0d, sizeof pth->reserved_0d);
    walk_count(w, "nodes", &pth->nodes, 2);
    walk_count(w, "pit_nodes", &pth->pit_nodes, 2);
    walk_count(w, "second_pit_nodes", &pth->second_pit_nodes, 2);
    walk_bytes(w, "reserved_16", pth->reserved_16, sizeof pth->reserved_16);
    walk_finish_node(w, pth);
    walk_array(w, "split_nodes", &i32_index_item, pth->split_nodes, 3, INTO_NODES(pth));
    walk_vec3(w, "pole_position", &pth->pole_position);
    walk_f32(w, "pole_heading", &pth->pole_heading);
    walk_items(w, "nodes", &node_item, &pth->nodes, NULL);
    walk_items(w, "pit_nodes", &node_item, &pth->pit_nodes, NULL);
    walk_items(w, "second_pit_nodes", &node_item, &pth->second_pit_nodes, NULL);
}

static void walk_pth(struct walker *w, void *root, const void *context)
{
    struct pth *pth = root;
    (void)context;
    walk_chars(w, "magic", pth->magic, sizeof pth->magic);
    bool is_srpath = pth_is_srpath(pth);
    if (!is_srpath && memcmp(pth->magic, "LFSPTH", sizeof pth->magic) != 0)
        walk_fail(w, PODFMT_ERROR_DAMAGED, "magic", "is LFSPTH or SRPATH");
    walk_version(w, "version", PODFMT_TYPE_U8, 0);
    walk_u8(w, "revision", &pth->revision);
    if (pth->revision > (is_srpath ? 252 : 0))
        walk_refuse(w, PODFMT_ERROR_UNSUPPORTED, "revision", pth->revision, 1,
                    "that is newer than the known revisions: 0 of LFSPTH, and up to 252 of SRPATH");
    if (walk_when(w, is_srpath))
        walk_srpath(w, pth);
    else
        walk_lfspth(w, pth);
}

static bool probe_pth(struct probe *probe)
{
    return probe_starts_with(probe, "LFSPTH", 6) || probe_starts_with(probe, "SRPATH", 6);
}

static void start_pth(podfmt_file *file, const struct codec *codec)
{
    struct pth *pth = file->root;
    (void)codec;
    memcpy(pth->magic, "LFSPTH", sizeof pth->magic);
    for (uint32_t i = 0; i < COUNT_OF(pth->split_nodes); i++)
        pth->split_nodes[i] = -1;
}

const struct format pth_format = {
    "pth", "path", sizeof(struct pth), walk_pth, .probe = probe_pth, .start = start_pth,
};
