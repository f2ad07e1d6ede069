# The servers. load-job.yaml is applied by itself. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sortie
resources:
  - namespace.yaml
  - server.yaml
images:
  # Add newName and newTag for the image that you pushed.
  - name: sortie
