/* Joins segments into lines, by the positions of their ends.
 *
 * Segment s has the ends 2s and 2s + 1, and each end is tied to at most one other. Segments that
 * follow each other in the file are tied first, so a line may cross itself at a vertex. Then any
 * two ends that are left alone at a point are tied. A line runs the way of its first segment. */
#include "exchange/reading/mesh.h"

#include <string.h>

#define LOOSE UINT32_MAX

struct end {
    uint32_t point, tied_to;
    bool taken;
};

struct web {
    struct mesh *mesh;
    struct key_set points;
    struct end *ends;
    uint32_t end_count;
};

/* Leaves out the segments that have no length, or are there already. */
static void find_ends(struct web *web, const float *positions, size_t segment_count)
{
    struct pool *pool = &web->mesh->model->job->pool;
    struct key_set seen = {.key_size = 2 * sizeof(uint32_t)};
    for (size_t i = 0; i < segment_count && pool_ok(pool); i++) {
        uint32_t from = key_set_add(pool, &web->points, positions + 6 * i);
        uint32_t to = key_set_add(pool, &web->points, positions + 6 * i + 3);
        const uint32_t pair[] = {from < to ? from : to, from < to ? to : from};
        if (from == to || key_set_add(pool, &seen, pair) != web->end_count / 2)
            continue;
        web->ends[web->end_count++] = (struct end){from, LOOSE, false};
        web->ends[web->end_count++] = (struct end){to, LOOSE, false};
    }
}

static void tie(struct web *web, uint32_t a, uint32_t b)
{
    web->ends[a].tied_to = b;
    web->ends[b].tied_to = a;
}

static void tie_ends(struct web *web)
{
    struct job *job = web->mesh->model->job;
    struct meeting {
        uint32_t count, ends[2];
    } *meetings = job_take(job, web->points.keys.count, sizeof *meetings);
    if (!meetings)
        return;
    for (uint32_t i = 2; i < web->end_count; i += 2)
        if (web->ends[i - 1].point == web->ends[i].point)
            tie(web, i - 1, i);
    for (uint32_t i = 0; i < web->end_count; i++) {
        struct meeting *meeting = &meetings[web->ends[i].point];
        if (web->ends[i].tied_to == LOOSE)
            meeting->ends[meeting->count++ % 2] = i;
    }
    for (uint32_t i = 0; i < web->points.keys.count; i++)
        if (meetings[i].count == 2)
            tie(web, meetings[i].ends[0], meetings[i].ends[1]);
    job_free(job, meetings);
}

/* The end by which the line enters its first segment. A loop starts where it is asked. */
static uint32_t start_of_line(const struct web *web, uint32_t entry)
{
    uint32_t at = entry;
    while (web->ends[at].tied_to != LOOSE && (at = web->ends[at].tied_to ^ 1) != entry)
        continue;
    return at;
}

static float *add_point(const struct web *web, uint32_t end, float *to)
{
    memcpy(to, (const float *)web->points.keys.items + 3 * (size_t)web->ends[end].point,
           3 * sizeof *to);
    return to + 3;
}

static void follow_lines(struct web *web)
{
    struct pool *pool = &web->mesh->model->job->pool;
    float *to = pool_take(pool, web->end_count, 3 * sizeof *to);
    for (uint32_t i = 0; to && i < web->end_count; i += 2) {
        if (web->ends[i].taken)
            continue;
        struct chain chain = {to, 1};
        uint32_t at = start_of_line(web, i);
        to = add_point(web, at, to);
        for (; at != LOOSE && !web->ends[at].taken; at = web->ends[at ^ 1].tied_to) {
            web->ends[at].taken = web->ends[at ^ 1].taken = true;
            to = add_point(web, at ^ 1, to);
            chain.count++;
        }
        pool_push(pool, &web->mesh->chains, &chain, sizeof chain);
    }
}

void chain_segments(struct mesh *mesh)
{
    struct job *job = mesh->model->job;
    size_t segment_count = mesh->segments.size / (6 * sizeof(float));
    struct web web = {.mesh = mesh,
                      .points.key_size = 3 * sizeof(float),
                      .ends = job_take(job, segment_count, 2 * sizeof(struct end))};
    if (!web.ends)
        return;
    find_ends(&web, (const float *)mesh->segments.data, segment_count);
    tie_ends(&web);
    follow_lines(&web);
    job_free(job, web.ends);
    buffer_free(&mesh->segments);
}
