/** The titles of the dialogs, which go among the other actions. */
export const pendingActions = {
  approve: 'Approve',
  accept: 'Accept',
  decline: 'Decline',
  withdraw: 'Withdraw',
} as const;

export const pendingMessages = {
  pending: {
    title: 'Waiting',
    count_one: '1 waits for your decision',
    count_other: '{{count}} wait for your decision',
    kind: {
      creation: 'New cluster',
      growth: 'Growth',
      transfer: 'Offer',
    },
    request: 'Request',
    askedBy: 'Asked by',
    reason: 'Reason',
    waitsFor: 'Waits for',
    givesUp: 'Waits until',
    actions: 'Actions',
    by: 'By {{user}},',
    yourDecision: 'Your decision',
    decisionOf: 'A decision by {{groups}}',
    place: 'Number {{place}} in the queue',
    actionOn: '{{action}} {{id}}',
    notice: {
      growth: 'A change that grows this cluster waits for approval',
      transfer: 'This cluster has been offered to {{groups}}',
    },
    help: {
      approve: 'It goes ahead as described here.',
      accept:
        "The cluster becomes your group's, and counts against its quota. The former owners' kubeconfigs stop working.",
      decline: 'The request ends, and whoever made it is told.',
      withdraw: 'The request ends. You can ask again later.',
    },
    done: {
      approve: 'You approved the request for {{id}}.',
      accept: "{{id}} is now your group's.",
      decline: 'You declined the request for {{id}}.',
      withdraw: 'The request for {{id}} is withdrawn.',
    },
    yourReason: 'Your reason',
    yourReasonHelp: 'Optional. It goes to the requester and into the timeline.',
    reasonHelp: 'For {{groups}}, who must decide on this.',
    asked:
      'You have asked {{groups}}. The change is made only if a member agrees.',
    needsApproval: 'Needs approval by {{groups}}',
    queue: 'Wait in the queue',
    queueHelp:
      'If there is no quota or room now, the request waits for it, and is not refused.',
    ended: '{{id}} was never created',
  },
} as const;
