import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '@daymark/common';
import { load } from 'js-yaml';
import { SERVER_GRACE_MS } from '../../apps/cli/src/serve/server-process';
import { until } from '../support/api';
import { useService } from '../support/deployment';

const read = (path: string) => readFileSync(join(__dirname, '../..', path), 'utf8');
const rules = load(read('deploy/prometheus/alerts.yml')).groups.flatMap((group) => group.rules);
const { panels } = JSON.parse(read('deploy/grafana/dashboard.json'));

/** Prometheus adds these to what it scrapes. */
const TARGET_LABELS = ['job', 'instance'];

const service = useService();
const series = [{ name: 'up', labels: {} }];

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);
const labelsIn = (text = '') => Object.fromEntries(captures(text, /(\w+)="([^"]*)"/g));

beforeAll(async () => {
  const daily = service.api.program('daily');
  await daily.user('a').checkIn();
  await daily.runJob('verify');
  const text = await until(async () => {
    const metrics = await service.api.ok('GET', '/metrics');
    for (const sampled of ['verify_mismatches{', 'store_up{', 'redis_used_memory_bytes{', 'redis_key_memory_bytes{'])
      expect(metrics).toContain(sampled);
    return metrics;
  }, 45_000);
  series.push(...captures(text, /^(\w+)(\{.*\})? /gm).map(([name, labels]) => ({ name, labels: labelsIn(labels) })));
});

/** The metrics, label values and labels that a query and its caption use, and the service does not have. */
function unknownIn(query: string, caption = '') {
  const grouping = /\b(?:by|without|unless on) \(([^)]*)\)/g;
  const selectors = captures(
    query.replace(grouping, '').replace(/\[.*?\]( offset \w+)?/g, ''),
    /\b(?!or\b)([a-z_]\w*)\b(?!\s*\()(\{.*?\})?/g,
  );
  const found = selectors.map(([name, matchers]) => {
    const wanted = Object.entries(labelsIn(matchers)).filter(([label]) => !TARGET_LABELS.includes(label));
    return series.filter((one) => one.name === name && wanted.every(([label, value]) => one.labels[label] === value));
  });
  const known = [...TARGET_LABELS, ...found.flat().flatMap(({ labels }) => Object.keys(labels))];
  const used = [...captures(query, grouping), ...captures(caption, /\{\{ ?(?:or )?(?:\$labels\.)?(\w+)/g)];
  return [
    ...selectors.filter((_, index) => found[index].length === 0).map((parts) => parts.join('')),
    ...used.flatMap(([list]) => list.split(', ')).filter((label) => !known.includes(label)),
  ];
}

test('the check finds a wrong metric, value, grouping and caption', () => {
  const query = 'sum by (shard) (rate(sign_total[1m])) / store_up{store="disk"} + journal_depth';
  expect(unknownIn(query, '{{pod}}')).toEqual(['sign_total', 'store_up{store="disk"}', 'shard', 'pod']);
});

test.each(panels)('the panel "$title" uses what /metrics has', ({ targets }) => {
  expect(targets.flatMap(({ expr, legendFormat }) => unknownIn(expr, legendFormat))).toEqual([]);
});

test.each(rules)('$alert uses what /metrics has, is tested both ways, and is in the runbook', (rule) => {
  expect(unknownIn(rule.expr, rule.annotations.summary)).toEqual([]);
  const checks = load(read('deploy/prometheus/alerts.test.yml')).tests.flatMap((test) => test.alert_rule_test);
  const firing = checks.filter(({ alertname }) => alertname === rule.alert).map((check) => check.exp_alerts.length > 0);
  expect(new Set(firing)).toEqual(new Set([true, false]));
  expect(read('docs/operating/runbook.md')).toContain(`### ${rule.alert}\n`);
});

describe('the Kubernetes pod', () => {
  const { spec } = load(read('deploy/kubernetes/stateful-set.yaml'));
  const pod = spec.template.spec;
  const [container] = pod.containers;
  const image = (variable) => new RegExp(`\\b${variable}=(\\S+)`).exec(read('Dockerfile'))[1];

  test.each(['startupProbe', 'livenessProbe', 'readinessProbe'])('has a %s that the image answers', async (probe) => {
    const { path, port } = container[probe].httpGet;
    expect(container.ports).toContainEqual({ name: port, containerPort: Number(image('PORT')) });
    expect((await service.api.as(null).send('GET', path)).status).toBe(200);
  });

  test('keeps the data folder on a claim that holds a full journal', () => {
    const [claim] = spec.volumeClaimTemplates;
    expect(container.volumeMounts).toContainEqual({ name: claim.metadata.name, mountPath: image('DAYMARK_DATA_DIR') });
    const [{ literals }] = load(read('deploy/kubernetes/kustomization.yaml')).configMapGenerator;
    const settings = Object.fromEntries(literals.map((literal) => literal.split('=')));
    const config = readConfig({ ...service.deployment.env, ...settings });
    expect(Object.keys(config)).toEqual(expect.arrayContaining(Object.keys(settings)));
    expect(claim.spec.resources.requests.storage).toMatch(/^\d+Gi$/);
    expect(parseInt(claim.spec.resources.requests.storage) * 1024).toBeGreaterThan(config.DAYMARK_JOURNAL_LIMIT_MB);
  });

  test('is not killed before the server has had its time to finish', () => {
    const pauseSeconds = Number(container.lifecycle.preStop.exec.command[1]);
    expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(pauseSeconds + SERVER_GRACE_MS / 1000);
  });
});

test('the package takes the versions of Node that Prisma takes', () => {
  const enginesOf = (folder) => JSON.parse(read(`${folder}/package.json`)).engines;
  expect(enginesOf('.')).toEqual(enginesOf('node_modules/prisma'));
});
