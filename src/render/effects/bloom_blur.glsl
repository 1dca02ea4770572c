// Blurs a picture to half its size, or to twice its size and mixes it with the one that has that.
uniform sampler2D blurred, sharper;
uniform float reach, share, gain;

void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    if (reach > 0.0) {
        vec3 e = vec3(1.0, 1.0, -1.0) * reach / iResolution.xyy;
        color = 0.25 * (texture(blurred, uv + e.xy) + texture(blurred, uv - e.xy) +
                        texture(blurred, uv + e.xz) + texture(blurred, uv - e.xz));
    } else {
        color = texture(blurred, uv);
    }
    if (share < 1.0) {
        color = mix(texture(sharper, uv), color, share);
    }
    color.rgb *= gain;
}
