import type { StoredImage } from '../../src/domain/items/post.ts';
import { request } from './http.ts';

export const uploadVideo = async (file: Blob): Promise<StoredImage> => (await request('videos', file)).json();

export const readVideo = async (hash: string): Promise<Blob> => (await request(`videos/${hash}`)).blob();
