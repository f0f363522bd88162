<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import signup from '../../html/signup.json';

const messages = shallowRef<object[]>(signup);
const members = ref(0);

function join({ detail: { surfaceId, context } }: HTMLElementEventMap['a2ui-action']) {
  members.value++;
  const value = `Welcome, ${context.name ?? 'reader'}.`;
  messages.value = [...messages.value, { version: 'v0.9.1', updateDataModel: { surfaceId, path: '/reply', value } }];
}
</script>

<template>
  <h1>Vue</h1>
  <a2ui-host :messages="messages" @a2ui-action="join" />
  <p>
    Members: <output>{{ members }}</output>
  </p>
</template>
