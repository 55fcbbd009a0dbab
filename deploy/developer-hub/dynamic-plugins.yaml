# scripts/export-dynamic writes a copy of this file with your address and the hashes. See docs/developer-hub.md.
plugins:
  - package: https://plugins.example.com/backstage-plugin-hosted-clusters-backend-dynamic.tgz
    integrity: sha512-HASH_OF_backstage-plugin-hosted-clusters-backend-dynamic

  - package: https://plugins.example.com/backstage-plugin-catalog-backend-module-hosted-clusters-dynamic.tgz
    integrity: sha512-HASH_OF_backstage-plugin-catalog-backend-module-hosted-clusters-dynamic

  - package: https://plugins.example.com/backstage-plugin-scaffolder-backend-module-hosted-clusters-dynamic.tgz
    integrity: sha512-HASH_OF_backstage-plugin-scaffolder-backend-module-hosted-clusters-dynamic

  # Enable it together with Developer Hub's Kubernetes backend plugin.
  - package: https://plugins.example.com/backstage-plugin-kubernetes-backend-module-hosted-clusters-dynamic.tgz
    integrity: sha512-HASH_OF_backstage-plugin-kubernetes-backend-module-hosted-clusters-dynamic
    disabled: true

  - package: https://plugins.example.com/backstage-plugin-hosted-clusters-dynamic.tgz
    integrity: sha512-HASH_OF_backstage-plugin-hosted-clusters-dynamic
    # For Developer Hub's legacy frontend. On the new frontend system the plugin places itself.
    pluginConfig:
      dynamicPlugins:
        frontend:
          backstage-plugin-hosted-clusters:
            dynamicRoutes:
              - path: /hosted-clusters
                importName: HostedClustersPage
                menuItem:
                  icon: dashboard
                  text: Hosted clusters
            entityTabs:
              - path: /cluster
                title: Cluster
                mountPoint: entity.page.cluster
            mountPoints:
              - mountPoint: entity.page.cluster/cards
                importName: EntityClusterContent
                config:
                  layout:
                    gridColumn: 1 / -1
                  if:
                    allOf:
                      - hasClusterTab
              - mountPoint: entity.page.overview/cards
                importName: EntityClusterCard
                config:
                  layout:
                    gridColumnEnd: { lg: span 6, xs: span 12 }
                  if:
                    allOf:
                      - hasClusterCard
              - mountPoint: entity.page.overview/cards
                importName: EntityGroupClustersCard
                config:
                  layout:
                    gridColumnEnd: { lg: span 6, xs: span 12 }
                  if:
                    allOf:
                      - isKind: group
              - mountPoint: application/listener
                importName: ClusterEntityFallback
            scaffolderFieldExtensions:
              - importName: HostedClusterConfirmFieldExtension
              - importName: HostedClusterNameFieldExtension
              - importName: HostedClusterOwnerFieldExtension
              - importName: HostedClusterPickerFieldExtension
              - importName: HostedClusterProfileFieldExtension
              - importName: HostedClusterPullSecretFieldExtension
              - importName: HostedClusterSettingFieldExtension
