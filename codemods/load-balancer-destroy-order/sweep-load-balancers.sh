#!/bin/sh
# Deletes the load balancers, target groups and security groups that a deleted EKS cluster left in its VPC.
# Terraform runs this during a destroy, after the cluster and before the subnets. `tfmod explain
# load-balancer-destroy-order` says more.
set -euf
export AWS_PAGER='' LC_ALL=C
cluster=${SWEEP_CLUSTER_NAME-}

skip() { echo "Nothing is swept: $1." && exit 0; }
stop() { printf 'The sweep stopped: %s\n' "$1" >&2 && exit 1; }

# These checks also make both values safe to put in a query.
case $cluster in '' | [!A-Za-z0-9]* | *[!A-Za-z0-9_-]*) skip "no EKS cluster can have that name" ;; esac
case ${SWEEP_VPC_ARN-} in
  '') skip "there is no VPC" ;;
  *[!a-z0-9:/-]*) stop "SWEEP_VPC_ARN is not the ARN of a VPC." ;;
  arn:*:ec2:?*:?*:vpc/?*) IFS=: && set -- $SWEEP_VPC_ARN && unset IFS ;;
  *) stop "SWEEP_VPC_ARN is not the ARN of a VPC." ;;
esac
region=$4 account=$5 vpc=${6#vpc/}

command -v aws >/dev/null || stop "the aws program is not on PATH. Install the AWS CLI, and destroy again."
errors=$(mktemp)
trap 'rm -f "$errors"' EXIT

# The AWS CLI fetches every page of a reply, and applies --query to each.
try() { aws "$@" --region "$region" --output text 2>"$errors"; }
failed_with() { grep -Eq "An error occurred \(($1)\) when calling the ${2-}" "$errors"; }
fail() { stop "aws $1 $2 failed. $(cat "$errors")"; }
# Terraform may be deleting objects of its own at the same time.
is_gone() { failed_with 'LoadBalancerNotFound|TargetGroupNotFound|InvalidGroup\.NotFound'; }
ask() { try "$@" || is_gone || fail "$@"; }

pauses=0
wait_for() {
  [ $((pauses += 1)) -le 60 ] || stop "after 10 minutes, these are still in use: $1"
  sleep 10
}

# delete SERVICE COMMAND OPTION IDS
delete() {
  left=$4
  while [ -n "$left" ]; do
    in_use=
    for id in $left; do
      if try "$1" "$2" "$3" "$id" >/dev/null || is_gone; then echo "Deleted $id"
      elif failed_with 'ResourceInUse|DependencyViolation'; then in_use="$in_use $id"
      else fail "$@"; fi
    done
    left=$in_use
    [ -z "$left" ] || wait_for "$left"
  done
}

# In any other account, AWS would not find a cluster that is alive.
caller=$(ask sts get-caller-identity --query Account)
[ "$caller" = "$account" ] ||
  stop "the aws program is in account $caller, and the VPC is in $account. Set AWS_PROFILE, and destroy again."
if try eks describe-cluster --name "$cluster" >/dev/null; then skip "the cluster $cluster still exists"; fi
failed_with ResourceNotFoundException DescribeCluster || fail eks describe-cluster

# The tags of the AWS Load Balancer Controller, of EKS Auto Mode, and of the Kubernetes cloud provider.
is_owned="Tags[?(Key=='elbv2.k8s.aws/cluster' && Value=='$cluster')
  || (Key=='eks:eks-cluster-name' && Value=='$cluster')
  || (Key=='kubernetes.io/cluster/$cluster' && Value=='owned')]"

# owned SERVICE COMMAND QUERY OPTION: those of the listed objects that have one of the tags.
owned() {
  ids=$(ask "$1" "$2" --query "$3") || exit
  for id in $ids; do
    matches=$(ask "$1" describe-tags "$4" "$id" --query "length(TagDescriptions[?$is_owned])") || exit
    if [ "$matches" = 1 ]; then echo "$id"; fi
  done
}

balancers=$(owned elbv2 describe-load-balancers "LoadBalancers[?VpcId=='$vpc'].LoadBalancerArn" --resource-arns)
classic=$(owned elb describe-load-balancers "LoadBalancerDescriptions[?VPCId=='$vpc'].LoadBalancerName" --load-balancer-names)
targets=$(owned elbv2 describe-target-groups "TargetGroups[?VpcId=='$vpc'].TargetGroupArn" --resource-arns)
groups=$(ask ec2 describe-security-groups --filters "Name=vpc-id,Values=$vpc" \
  --query "SecurityGroups[?OwnerId=='$account' && GroupName!='default' && $is_owned].GroupId")

delete elbv2 delete-load-balancer --load-balancer-arn "$balancers"
delete elb delete-load-balancer --load-balancer-name "$classic"
for id in $balancers $classic; do
  while
    interfaces=$(ask ec2 describe-network-interfaces --query 'NetworkInterfaces[].NetworkInterfaceId' \
      --filters "Name=vpc-id,Values=$vpc" "Name=description,Values=ELB ${id#*:loadbalancer/}") || exit
    [ -n "$interfaces" ]
  do wait_for "$interfaces"; done
done
delete elbv2 delete-target-group --target-group-arn "$targets"
delete ec2 delete-security-group --group-id "$groups"
