"""From a course site's download to its gradebook. `batch` has the steps in order."""
