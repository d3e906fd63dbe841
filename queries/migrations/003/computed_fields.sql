-- From format 3 on, the figures that a signature computes for its advice are stored with its match.
update facts.output_lines set
    extra = json_merge_patch(extra, json_object(
        'fitting_length', try(256 * greatest(
            floor((extra ->> 'wanted')::double * (extra ->> 'available')::double / (extra ->> 'needed')::double / 256),
            1
        )::bigint),
        'fitting_share', try(floor((extra ->> 'free')::double / (extra ->> 'total')::double * 100) / 100),
        'fitting_sizes', array_to_string(
            [gpus for gpus in range(1, 9) if try_cast(extra ->> 'heads' as integer) % gpus = 0], ', '
        )
    ))
where rule in ('vllm_cache_too_small', 'vllm_gpu_occupied', 'vllm_heads_not_divisible');
