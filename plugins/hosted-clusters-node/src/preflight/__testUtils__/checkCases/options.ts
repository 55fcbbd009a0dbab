export const on = (platform, rest = {}) => ({
  ...rest,
  profile: { platform, ...rest.profile },
});

export const ask = (request, rest = {}) => ({ request, ...rest });

export const external = {
  profile: {
    platformSettings: {
      externalInfrastructure: { namespace: 'vms', kubeconfigSecret: 'infra' },
    },
  },
};
