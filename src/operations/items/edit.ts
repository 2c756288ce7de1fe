import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { CHARACTERS_READ } from '../../domain/corrections/likeness.ts';
import { shortened } from '../../domain/items/headline.ts';
import { finding } from '../../domain/problems/finding.ts';
import { fieldAt, remedy, say } from '../../domain/problems/sentence.ts';
import { contentSchema, readContent } from '../../intake/content.ts';
import { complaintsOf, unknownField } from '../../intake/fields.ts';
import { nameRowFields } from '../../intake/row.ts';
import { changedShape, changeItems, refusal } from '../changes/change-item.ts';
import { investigator } from '../changes/findings.ts';
import { defineOperation } from '../operation.ts';
import { makeEvergreen } from '../recurring/make-evergreen.ts';
import { forceFlag } from '../scope.ts';

const IN_FRONT_MATTER = ['title', 'summary', 'tags'];

const editedFields = z
  .object(
    Object.fromEntries(Object.entries(contentSchema.shape).map(([name, field]) => [name, field.nullable()])),
  )
  .partial()
  .describe('The fields to change. Those left out stay as they are, and a null removes one.');

export const edit = defineOperation(
  {
    name: 'edit',
    summary: 'Change what an unsent item says.',
    details:
      'It passes the gates again, and loses any approval. A published item can only be made evergreen.',
    scope: 'write',
    asksLimits: true,
    input: { id: z.string(), fields: z.record(z.string(), z.unknown()), force: forceFlag },
    documented: { fields: editedFields },
    output: changedShape,
  },
  (runtime, { fields, ...input }) => {
    const investigate = investigator(runtime);
    // An empty string is how a row leaves a field out, and unlike a null it survives the naming.
    const given = Object.entries(fields).map(([name, value]) => [name, value ?? '']);
    const { values, problems, unknown } = nameRowFields(Object.fromEntries(given));

    return changeItems(runtime, input, async ({ item, proposal }) => {
      const { snapshot } = proposal;
      const { markdown } = item.content;
      const { data, error } = contentSchema.safeParse({ ...item.content, ...values });
      const complaints = [...problems, ...unknown.map((name) => unknownField(name)), ...complaintsOf(error)];
      for (const name of Object.keys(values)) {
        if (!(name in contentSchema.shape)) {
          complaints.push(
            finding('not_editable', say`${fieldAt([name])} cannot be edited. ${remedy('use_move')}`),
          );
        } else if (markdown && IN_FRONT_MATTER.includes(name)) {
          complaints.push(
            finding(
              'not_editable',
              say`${fieldAt([name])} is in the article's front matter. ${remedy('edit_file')}`,
            ),
          );
        }
      }
      const content = data && { ...readContent(data, snapshot.channel, complaints), markdown };
      if (!content || complaints.length > 0) throw refusal(item, ...complaints);
      const returns = item.state === 'published' && 'evergreen' in values && content.evergreen;
      if (!returns && checksumOf(content) === checksumOf(item.content)) return undefined;
      const known = {
        dating: 'source' in values ? undefined : item.dating,
        images: item.images,
        quotes: item.quotes,
      };
      const { problems: faults, ...found } = await investigate({ content, channel: snapshot.channel, known });
      if (faults.length > 0) throw refusal(item, ...faults);
      if (returns) {
        const made = await makeEvergreen(proposal, item, { content, ...found });
        if ('code' in made) throw refusal(item, made);
        return { instead: made };
      }
      return {
        set: {
          content,
          ...found,
          row: item.row && {
            ...item.row,
            text: item.row.text ?? shortened(item.content.text, CHARACTERS_READ),
          },
        },
        code: 'edited',
        message: item.approved ? 'Edited, which voids its approval.' : 'Edited.',
      };
    });
  },
);
