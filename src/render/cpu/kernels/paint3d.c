/* The last stage: albedo, light, emission and fog become a colour, which is put on the tile.
 * Colours here run from 0 to 255, and alpha from 0 to 1. */
#include "render/cpu/kernels/shading.h"

/* What stays the same throughout a batch. */
typedef struct {
    uint32_t uses;
    bool lit, has_colors;
    qn_vec3 color, emission, fog_color;
    float alpha;
} paint;

static paint mix_plain_paint(const shading_batch *batch) {
    const qn_surface *surface = batch->draw->surface;
    const qn_view *view = batch->sweep->view;
    const qn_color tint = batch->draw->source->tint;
    const qn_color fog = surface->kind == QN_SURFACE_ADDITIVE ? qn_rgb(0) : view->fog.color;
    const float per_texel = surface->uses & QN_USES_ALBEDO_MAP ? 1.0F / 255 : 1;
    const float *color = surface->color;
    return (paint){
        .uses = surface->uses,
        .lit = surface->shading != QN_SHADE_UNLIT,
        .has_colors = batch->draw->source->mesh->has_colors,
        .color = qn_v3_scale(
            qn_v3(color[0] * (float)tint.r, color[1] * (float)tint.g, color[2] * (float)tint.b),
            per_texel),
        .alpha = color[3] * (float)tint.a * (1.0F / 255) * per_texel,
        .emission = qn_v3_scale(surface->emission, surface->uses & QN_USES_EMISSION_MAP ? 1 : 255),
        .fog_color = qn_v3(fog.r, fog.g, fog.b),
    };
}

/* A shader has left the whole albedo where vertex colours go, and the emission as a map's texels.
 */
static paint mix_paint(const shading_batch *batch) {
    paint mixed = mix_plain_paint(batch);
    if (mixed.uses & QN_USES_SHADER) {
        mixed.uses &= ~(uint32_t)QN_USES_ALBEDO_MAP;
        mixed.uses |= mixed.uses & QN_USES_EMISSION ? QN_USES_EMISSION_MAP : 0U;
        mixed.has_colors = true;
        mixed.color = qn_v3(255, 255, 255);
        mixed.alpha = 1;
        mixed.emission = qn_v3(1, 1, 1);
    }
    return mixed;
}

WIDE_INLINE wfloat alpha_of(const shading_batch *batch, const paint *with, int32_t i) {
    wfloat alpha = wf(with->alpha);
    if (with->uses & QN_USES_ALBEDO_MAP) {
        alpha *= unpack_alpha(batch->albedo[i]);
    }
    return with->has_colors ? alpha * batch->alpha[i] : alpha;
}

WIDE_INLINE wvec3 add_shine(const shading_batch *batch, int32_t i, wvec3 albedo, wvec3 lit) {
    wfloat metallic = batch->metallic[i];
    albedo = wv_scale(albedo, wf(1.0F / 255));
    wvec3 tint = {shine_tint(albedo.x, metallic), shine_tint(albedo.y, metallic),
                  shine_tint(albedo.z, metallic)};
    lit = wv_scale(lit, 1.0F - metal_share(metallic, batch->smoothness[i]));
    return wv_add_scaled(lit, wv_multiply(tint, batch->shine[i]), wf(255));
}

static void find_fog(shading_batch *batch) {
    const wvec3 eye = wv(batch->sweep->view->eye);
    const qn_fog fog = batch->sweep->view->fog;
    for (int32_t i = 0; i < batch->count; i++) {
        wfloat squared = wv_length_squared(wv_sub(batch->position[i], eye));
        wfloat away = squared * wf_rsqrt(squared);
        switch (fog.kind) {
        case QN_FOG_LINEAR:
            batch->unfogged[i] = fog_linear(away, fog.start, fog.end);
            break;
        case QN_FOG_SQUARED:
            batch->unfogged[i] = fog_squared(away, fog.density);
            break;
        default:
            batch->unfogged[i] = fog_exponential(away, fog.density);
        }
    }
}

WIDE_INLINE wvec3 color_of(const shading_batch *batch, const paint *with, int32_t i) {
    wvec3 albedo = wv(with->color);
    if (with->uses & QN_USES_ALBEDO_MAP) {
        albedo = wv_multiply(albedo, unpack_rgb(batch->albedo[i]));
    }
    if (with->has_colors) {
        albedo = wv_multiply(albedo, batch->color[i]);
    }
    wvec3 color = with->lit ? wv_multiply(albedo, batch->light[i]) : albedo;
    if (with->uses & QN_USES_SPECULAR) {
        color = add_shine(batch, i, albedo, color);
    }
    if (with->uses & QN_USES_EMISSION_MAP) {
        color = wv_add(color, wv_multiply(wv(with->emission), unpack_rgb(batch->glow[i])));
    } else if (with->uses & QN_USES_EMISSION) {
        color = wv_add(color, wv(with->emission));
    }
    if (with->uses & QN_USES_FOG) {
        const wvec3 fog = wv(with->fog_color);
        color = wv_add_scaled(fog, wv_sub(color, fog), batch->unfogged[i]);
    }
    return color;
}

/* Packing holds each channel to 0 to 255, and makes NaN 0. No light is bright enough to overflow.
 */
WIDE_INLINE wint packed(wvec3 color, wint alpha) {
    return wi_pack_pixels(wf_round(color.x), wf_round(color.y), wf_round(color.z), alpha);
}

WIDE_INLINE void put_pixels(wint *block, uint32_t lanes, wint pixels) {
    wfloat merged = (wfloat)*block;
    wf_merge(&merged, lanes, (wfloat)pixels);
    *block = (wint)merged;
}

/* The pixels of a packet that have sample `k`. */
WIDE_INLINE uint32_t lanes_at(const tile3d *tile, int32_t packet, int32_t k) {
    return (uint16_t)(tile->samples.of_packet[packet] >> k * SAMPLE_SHIFT);
}

/* Takes from each packet the pixels that its alpha cuts out, and settles the depth of the rest. */
static void cut_out(tile3d *tile, const paint *with) {
    shading_batch *batch = &tile->batch;
    for (int32_t i = 0; i < batch->count; i++) {
        wfloat *stored = &tile->depth[batch->leaders[i].block];
        batch->leaders[i].lanes &= (uint16_t)wi_bits(alpha_of(batch, with, i) >= 0.5F);
        if (tile->phase == QN_PHASE_CUTOUT) {
            /* Other cut-outs may have come in front since this one was rasterised. */
            batch->leaders[i].lanes &= (uint16_t)wi_bits(batch->depth[i] >= *stored);
            wf_merge(stored, batch->leaders[i].lanes, batch->depth[i]);
        }
    }
}

/* The same for samples. Alpha takes or leaves all those of a pixel. */
static void cut_out_samples(tile3d *tile, const paint *with) {
    const shading_batch *batch = &tile->batch;
    for (int32_t i = 0; i < batch->count; i++) {
        const fragment *piece = &batch->leaders[i];
        const gradient depth =
            spread(&tile->packs[piece->triangle / WIDE_LANES].depth, piece->triangle % WIDE_LANES);
        const uint32_t shown = wi_bits(alpha_of(batch, with, i) >= 0.5F);
        sample_mask kept = 0;
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            uint32_t lanes = lanes_at(tile, i, k) & shown;
            if (tile->phase == QN_PHASE_CUTOUT) {
                wfloat *stored = &tile->samples.blocks[piece->block].depth[k];
                const wfloat own = batch->depth[i] + step_to_sample(depth, k);
                lanes &= wi_bits(own >= *stored);
                wf_merge(stored, lanes, own);
            }
            kept |= (sample_mask)lanes << k * SAMPLE_SHIFT;
        }
        tile->samples.of_packet[i] = kept;
    }
}

WIDE_INLINE void replace_each(tile3d *tile, paint with) {
    for (int32_t i = 0, count = tile->batch.count; i < count; i++) {
        const fragment *piece = &tile->batch.leaders[i];
        put_pixels(&tile->color[piece->block], piece->lanes,
                   packed(color_of(&tile->batch, &with, i), wi(255)));
    }
}

static void replace_samples(tile3d *tile, paint with) {
    for (int32_t i = 0, count = tile->batch.count; i < count; i++) {
        const wint pixels = packed(color_of(&tile->batch, &with, i), wi(255));
        wint *samples = tile->samples.blocks[tile->batch.leaders[i].block].color;
#pragma GCC unroll 4
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            put_pixels(&samples[k], lanes_at(tile, i, k), pixels);
        }
    }
}

static void replace_pixels(tile3d *tile, const paint *with) {
    /* As in qn_interpolate, constants leave the other steps out of the commonest loops. */
    const uint32_t rare = QN_USES_SPECULAR | QN_USES_EMISSION | QN_USES_EMISSION_MAP;
    paint matt = *with;
    matt.uses &= ~rare;
    if (with->uses & rare) {
        replace_each(tile, *with);
    } else if (with->lit && !with->has_colors && with->uses & QN_USES_ALBEDO_MAP) {
        matt.lit = true;
        matt.has_colors = false;
        matt.uses |= QN_USES_ALBEDO_MAP;
        replace_each(tile, matt);
    } else {
        replace_each(tile, matt);
    }
}

/* `color` is premultiplied, and hides the share `covers` of what is there. */
WIDE_INLINE void blend_over(wint *block, uint32_t lanes, wvec3 color, wfloat covers) {
    put_pixels(block, lanes,
               packed(wv_add_scaled(color, unpack_rgb(*block), 1.0F - covers),
                      wf_round(covers * 255.0F + unpack_alpha(*block) * (1.0F - covers))));
}

static void blend_pixels(tile3d *tile, const paint *with, bool adds) {
    const shading_batch *batch = &tile->batch;
    const paint own = *with;
    for (int32_t i = 0; i < batch->count; i++) {
        wvec3 color = color_of(batch, &own, i);
        color =
            (wvec3){wf_min(color.x, wf(255)), wf_min(color.y, wf(255)), wf_min(color.z, wf(255))};
        wfloat alpha = saturate(alpha_of(batch, &own, i));
        wfloat covers = adds ? wf(0) : alpha;
        const fragment *piece = &batch->leaders[i];
        color = wv_scale(color, alpha);
        if (!tile->antialiased) {
            blend_over(&tile->color[piece->block], piece->lanes, color, covers);
            continue;
        }
        for (int32_t k = 0; k < QN_SAMPLES; k++) {
            blend_over(&tile->samples.blocks[piece->block].color[k], lanes_at(tile, i, k), color,
                       covers);
        }
    }
}

void qn_paint_batch(tile3d *tile) {
    const paint with = mix_paint(&tile->batch);
    const qn_surface_kind kind = tile->batch.draw->surface->kind;
    if (kind == QN_SURFACE_CUTOUT) {
        (tile->antialiased ? cut_out_samples : cut_out)(tile, &with);
    }
    if (tile->sweep->depths) {
        return;
    }
    if (with.uses & QN_USES_FOG) {
        find_fog(&tile->batch);
    }
    if (kind == QN_SURFACE_BLENDED || kind == QN_SURFACE_ADDITIVE) {
        blend_pixels(tile, &with, kind == QN_SURFACE_ADDITIVE);
    } else if (tile->antialiased) {
        replace_samples(tile, with);
    } else {
        replace_pixels(tile, &with);
    }
}
