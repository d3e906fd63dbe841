-- Ids that are not numbers get a negative one, so that every join is on integers.
create macro text_number(text) as -1 - (md5_number_lower(text) >> 2)::bigint;

-- 123 for 123, 123_4, 123+1 and 123_[2-9].
create macro job_number(job_id) as coalesce(
    try_cast(regexp_extract(job_id, '^([0-9]{1,18})(?:$|[_+])', 1) as bigint), text_number(job_id)
);

-- ['08', '09', '10', '12'] for '08-10,12'. A range past the limit of 100,000 is left as written.
create macro expand_ranges(ranges) as flatten([
    case
        when try_cast(split_part(item, '-', 2) as bigint) - try_cast(split_part(item, '-', 1) as bigint)
            between 0 and 99999
            then [
                lpad(n::varchar, greatest(length(split_part(item, '-', 1)), length(n::varchar))::integer, '0')
                for n in generate_series(split_part(item, '-', 1)::bigint, split_part(item, '-', 2)::bigint)
            ]
        else [item]
    end
    for item in string_split(ranges, ',')
]);

-- How many names a host list stands for, without making them.
create macro count_hosts(hosts) as list_sum([
    coalesce(list_product([
        list_sum([
            coalesce(try_cast(split_part(item, '-', 2) as double) - try_cast(split_part(item, '-', 1) as double), 0) + 1
            for item in string_split(ranges, ',')
        ])
        for ranges in regexp_extract_all(term, '\[([^\]]*)\]', 1)
    ]), 1)
    for term in regexp_extract_all(hosts, '(?:[^,\[]+|\[[^\]]*\])+')
]);

-- ['cn01', 'cn02', 'gpu7'] for 'cn[01-02],gpu7'. A list of more than 100,000 names stays one name.
create macro expand_hosts(hosts) as case
    when not regexp_matches(hosts, '[\[,]') or count_hosts(hosts) > 100000 then [hosts]
    else flatten([
        list_reduce(
            [
                case when piece[1] = '[' then expand_ranges(piece[2:-2]) else [piece] end
                for piece in regexp_extract_all(term, '[^\[]+|\[[^\]]*\]')
            ],
            lambda heads, tails: flatten([[head || tail for tail in tails] for head in heads])
        )
        for term in regexp_extract_all(hosts, '(?:[^,\[]+|\[[^\]]*\])+')
    ])
end;

-- Puts the values of a JSON object in place of each {key} of a template, in one pass so that values stay text.
create macro fill(template, fields) as array_to_string([
    case when piece[1] = '{' and piece[-1] = '}' then coalesce(fields ->> piece[2:-2], '?') else piece end
    for piece in regexp_extract_all(template, '\{[a-z_]+\}|[^{]+|\{')
], '');

-- A line's fields as one JSON object, for `fill`.
create macro line_fields(line) as json_merge_patch(
    coalesce(line.extra, '{}'),
    json_object(
        'job', line.job, 'step', line.step, 'hosts', line.hosts, 'uid', line.uid,
        'code', line.code, 'amount', line.amount, 'detail', line.detail
    )
);

-- As Slurm writes it: 1-02:03:04.
create macro format_duration(seconds) as
case when seconds >= 86400 then seconds::bigint // 86400 || '-' else '' end
|| printf('%02d:%02d:%02d', seconds::bigint % 86400 // 3600, seconds::bigint % 3600 // 60, seconds::bigint % 60);

-- As --mem takes it, rounded up.
create macro format_memory(bytes) as case
    when bytes >= 10 * 2 ^ 30 or bytes % (2 ^ 30) = 0 then ceil(bytes / 2 ^ 30)::bigint || 'G'
    else ceil(bytes / 2 ^ 20)::bigint || 'M'
end;
