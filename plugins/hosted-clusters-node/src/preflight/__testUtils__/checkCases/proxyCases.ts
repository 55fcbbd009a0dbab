import { CA, SERVER, SHORT_CA } from '../certificates';
import { ask, on } from './options';

const PROXY = 'http://proxy.example.com:3128';
const LOGIN = 'http://user:hunter2@proxy.example.com:3128';
const network = (clusterCidr, serviceCidr, rest = {}) =>
  ask({ network: { clusterCidr, serviceCidr }, ...rest });
const proxy = (fields = {}, rest = {}) =>
  ask({ proxy: { httpProxy: PROXY, httpsProxy: PROXY, ...fields } }, rest);
const uncompleted = fields =>
  proxy(fields, { profile: { completeNoProxy: false } });

export const proxyCases = {
  checkProxyUrls: {
    trips: {
      credentials: [
        proxy({ httpProxy: LOGIN }),
        'warning',
        'proxy.httpProxy',
        /will show in the HostedCluster's spec/,
      ],
      'an address in the service network': [
        proxy({ httpsProxy: '172.31.0.9:3128' }),
        'error',
        'proxy.httpsProxy',
        /inside the service network/,
      ],
      loopback: [
        proxy({ httpsProxy: 'http://[::1]:3128' }),
        'warning',
        'proxy.httpsProxy',
        /::1 means itself/,
      ],
      'TLS in httpProxy': [
        proxy({ httpProxy: 'https://proxy.example.com' }),
        'warning',
        'proxy.httpProxy',
        /start with http:/,
      ],
    },
    passes: {
      'plain addresses': proxy({
        httpProxy: '192.0.2.1:80',
        httpsProxy: 'https://proxy.example.com',
      }),
    },
  },
  checkProxyScope: {
    trips: {
      '* alone': [
        proxy({ noProxy: '*' }),
        'warning',
        'proxy.noProxy',
        /turns the proxy off/,
      ],
      'noProxy alone': [
        ask({ proxy: { noProxy: 'a.example.com' } }),
        'warning',
        'proxy.noProxy',
        /network operator .*without httpProxy or httpsProxy/,
      ],
      'httpProxy alone': [
        proxy({ httpsProxy: '' }),
        'warning',
        'proxy.httpsProxy',
        /image pulls/,
      ],
    },
    passes: {
      'both URLs': proxy(),
      'a CA alone': ask({ proxy: { trustedCA: CA } }),
    },
  },
  checkNoProxyEntries: {
    trips: {
      'a port or an underscore': [
        proxy({ noProxy: 'a.example:8443, b.example, my_host, [::1]:80' }),
        'warning',
        'proxy.noProxy',
        /a.example:8443, my_host, \[::1\]:80\./,
      ],
    },
    passes: {
      'names, addresses and networks': proxy({
        noProxy: '.a.example, 192.0.2.1, ::1, fd03::/48',
      }),
    },
  },
  checkProxyBypass: {
    trips: {
      'a list that is not completed': [
        uncompleted({ noProxy: 'testlab.local,192.168.0.0/16' }),
        'warning',
        'proxy.noProxy',
        /CONNECT.*add 172.31.0.0\/16/,
      ],
      'a wider network than the exact one': [
        uncompleted({ noProxy: '172.16.0.0/12' }),
        'warning',
        'proxy.noProxy',
        /CONNECT/,
      ],
      'a tunnel that would need a login': [
        uncompleted({ httpsProxy: LOGIN }),
        'error',
        'proxy.httpsProxy',
        /no credentials/,
      ],
      'a tunnel that would need TLS': [
        uncompleted({ httpsProxy: 'https://proxy.example.com' }),
        'error',
        'proxy.httpsProxy',
        /no TLS/,
      ],
    },
    passes: {
      'a completed list': proxy({ httpsProxy: LOGIN }),
      'the exact service network': uncompleted({
        httpsProxy: LOGIN,
        noProxy: '172.31.0.0/16',
      }),
      'a name with kubernetes in it': uncompleted({
        noProxy: 'kubernetes.default.svc',
      }),
      'no httpsProxy': uncompleted({ httpsProxy: '' }),
    },
  },
  checkProxyUnknowns: {
    trips: {
      'any proxy': [
        proxy(),
        'warning',
        'proxy',
        /cannot be known.*intercepts TLS.*addresses that the API/,
      ],
    },
    passes: { 'no proxy': {} },
  },
  checkCertificates: {
    trips: {
      'an expired one': [
        proxy({ trustedCA: CA + SHORT_CA }, { now: new Date('2027-05-01') }),
        'error',
        'proxy.trustedCA',
        /Certificate 2 .*Example Short CA.* expired on 2027-04-04/,
      ],
      'one about to expire': [
        proxy({ trustedCA: SHORT_CA }, { now: new Date('2027-04-01') }),
        'warning',
        'proxy.trustedCA',
        /expires on/,
      ],
      'one not valid yet': [
        proxy({ trustedCA: CA }, { now: new Date('2026-01-01') }),
        'warning',
        'proxy.trustedCA',
        /not valid before/,
      ],
      'a damaged one': [
        proxy({ trustedCA: CA.replace(/\n.{64}\n/, '\nMIIB\n') }),
        'error',
        'proxy.trustedCA',
        /Certificate 1 .* damaged/,
      ],
      "a server's alone": [
        proxy({ trustedCA: SERVER }),
        'warning',
        'proxy.trustedCA',
        /No certificate .* is a CA's/,
      ],
      "a profile's expired bundle": [
        {
          now: new Date('2027-05-01'),
          profile: {
            versions: undefined,
            clusterImageSets: {},
            disconnected: {
              mirrors: [{ source: 'a', mirrors: 'b' }],
              trustBundle: SHORT_CA,
            },
          },
        },
        'error',
        'profile',
        /trustBundle.*expired/,
      ],
    },
    passes: { 'a chain': proxy({ trustedCA: SERVER + CA + SHORT_CA }) },
  },
};
