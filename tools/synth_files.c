/* Saves clips as WAV and Ogg Vorbis. */
#include "synth_parts.h"

#include <quoin/file.h>

#include <vorbis/vorbisenc.h>

static const float OGG_QUALITY = 0.05F; /* From -0.1 to 1. */
static const float INAUDIBLE = 0.001F;
static const float END_FADE_SECONDS = 0.01F;

static void trim(synth_clip *clip) {
    while (clip->frames > 1 && fabsf(clip->samples[2 * clip->frames - 2]) < INAUDIBLE &&
           fabsf(clip->samples[2 * clip->frames - 1]) < INAUDIBLE) {
        clip->frames--;
    }
    int32_t fade = qn_min(synth_frames(END_FADE_SECONDS), clip->frames / 4);
    for (int32_t i = 0; i < 2 * fade; i++) {
        clip->samples[2 * clip->frames - 1 - i] *= (float)(i - i % 2) / (float)(2 * fade);
    }
}

static int32_t channels_needed(const synth_clip *clip) {
    for (int32_t i = 0; i < clip->frames; i++) {
        if (clip->samples[2 * i] != clip->samples[2 * i + 1]) {
            return 2;
        }
    }
    return 1;
}

static void put_number(qn_buffer *out, int32_t value, int32_t size) {
    qn_buffer_append_le(out, (uint32_t)value, size);
}

static void encode_wav(const synth_clip *clip, int32_t channels, qn_buffer *out) {
    enum { HEADER_SIZE = 36, FORMAT_SIZE = 16, PCM = 1, BITS = 16 };
    int32_t frame_size = channels * BITS / 8;
    qn_buffer_print(out, "RIFF");
    put_number(out, HEADER_SIZE + clip->frames * frame_size, 4);
    qn_buffer_print(out, "WAVEfmt ");
    put_number(out, FORMAT_SIZE, 4);
    put_number(out, PCM, 2);
    put_number(out, channels, 2);
    put_number(out, SYNTH_RATE, 4);
    put_number(out, SYNTH_RATE * frame_size, 4);
    put_number(out, frame_size, 2);
    put_number(out, BITS, 2);
    qn_buffer_print(out, "data");
    put_number(out, clip->frames * frame_size, 4);
    for (int32_t i = 0; i < 2 * clip->frames; i += 2 / channels) {
        put_number(out, (int32_t)roundf(qn_clampf(clip->samples[i], -1, 1) * INT16_MAX), 2);
    }
}

typedef struct {
    vorbis_dsp_state analysis;
    vorbis_block block;
    ogg_stream_state stream;
    qn_buffer *out;
} ogg_encoder;

static void write_pages(ogg_encoder *encoder, bool flush) {
    ogg_page page;
    while ((flush ? ogg_stream_flush : ogg_stream_pageout)(&encoder->stream, &page)) {
        qn_buffer_append(encoder->out, page.header, (size_t)page.header_len);
        qn_buffer_append(encoder->out, page.body, (size_t)page.body_len);
    }
}

static void write_headers(ogg_encoder *encoder) {
    vorbis_comment comment;
    ogg_packet headers[3];
    vorbis_comment_init(&comment);
    vorbis_analysis_headerout(&encoder->analysis, &comment, &headers[0], &headers[1], &headers[2]);
    for (int32_t i = 0; i < QN_COUNT(headers); i++) {
        ogg_stream_packetin(&encoder->stream, &headers[i]);
    }
    write_pages(encoder, true);
    vorbis_comment_clear(&comment);
}

/* Zero frames end the stream. */
static void write_frames(ogg_encoder *encoder, const float *stereo, int32_t frames) {
    float **planes = vorbis_analysis_buffer(&encoder->analysis, frames);
    for (int32_t channel = 0; channel < encoder->analysis.vi->channels; channel++) {
        for (int32_t i = 0; i < frames; i++) {
            planes[channel][i] = stereo[2 * i + channel];
        }
    }
    vorbis_analysis_wrote(&encoder->analysis, frames);
    while (vorbis_analysis_blockout(&encoder->analysis, &encoder->block) == 1) {
        ogg_packet packet;
        vorbis_analysis(&encoder->block, &packet);
        ogg_stream_packetin(&encoder->stream, &packet);
    }
    write_pages(encoder, frames == 0);
}

static void encode_ogg(const synth_clip *clip, int32_t channels, qn_buffer *out) {
    enum { BATCH = 4096, SERIAL = 1 }; /* Usually random; a fixed one keeps the bytes the same. */
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, channels, SYNTH_RATE, OGG_QUALITY) != 0) {
        synth_fail("the Vorbis encoder refused its settings");
    }
    ogg_encoder encoder = {.out = out};
    vorbis_analysis_init(&encoder.analysis, &info);
    vorbis_block_init(&encoder.analysis, &encoder.block);
    ogg_stream_init(&encoder.stream, SERIAL);
    write_headers(&encoder);
    for (int32_t at = 0; at < clip->frames; at += BATCH) {
        write_frames(&encoder, clip->samples + 2 * at, qn_min(BATCH, clip->frames - at));
    }
    write_frames(&encoder, NULL, 0);
    ogg_stream_clear(&encoder.stream);
    vorbis_block_clear(&encoder.block);
    vorbis_dsp_clear(&encoder.analysis);
    vorbis_info_clear(&info);
}

void synth_save(synth_clip *clip, const char *folder, const char *name, float peak) {
    synth_normalize(clip, peak);
    if (!clip->loops) {
        trim(clip);
    }
    qn_buffer file = {0};
    if (qn_path_has_extension(name, ".ogg")) {
        encode_ogg(clip, channels_needed(clip), &file);
    } else if (qn_path_has_extension(name, ".wav")) {
        encode_wav(clip, channels_needed(clip), &file);
    } else {
        synth_fail("%s: the name must end in .wav or .ogg", name);
    }
    qn_error err;
    qn_path path = qn_path_join(folder, name);
    if (!qn_folder_create(qn_path_folder(path.text).text, &err) ||
        !qn_file_write(path.text, file.bytes, file.size, &err)) {
        synth_fail("%s", err.message);
    }
    qn_buffer_free(&file);
    synth_free(clip);
}

void synth_save_tone(const char *folder, const char *name, synth_patch patch, float peak) {
    synth_clip clip = synth_new(patch.seconds + 0.1F);
    synth_add(&clip, 0, &patch);
    synth_save(&clip, folder, name, peak);
}

void synth_save_mono(synth_clip *clip, const char *folder, const char *name, float peak) {
    for (int32_t frame = 0; frame < clip->frames; frame++) {
        clip->samples[2 * frame + 1] = clip->samples[2 * frame];
    }
    synth_save(clip, folder, name, peak);
}
